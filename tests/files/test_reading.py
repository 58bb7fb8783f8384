from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files import MAX_BYTES, Entry, read_entries
from bot.refusal import Refusal

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parents[1] / "fixtures/imports").glob("*.*"))]


@pytest.mark.parametrize(
    "text",
    [
        '{"format": 1.0, "entries": [{"name": "Meg", "rules": "fudge", "sheet": "mook, ask"}]}',
        '[{"Name": " Meg ", "RULES": "Fudge", "Sheet": ["mook", "ask"], "notes": 3}]',
        '```json\n{"name": "Meg", "rules": "fudge", "sheet": "mook, ask"}\n```',
    ],
)
def test_json_edited_by_hand(text):
    [entry] = read_entries(text.encode("utf-16"), "message.txt")
    assert (entry, entry.where) == (Entry("Meg", "mook, ask", "fudge"), "Entry 1")


REFUSED = {
    "is empty": b"\xef\xbb\xbf \r\n",
    "256 KiB": b"x" * (MAX_BYTES + 1),
    "workbook.*as CSV": b"PK\x03\x04\x14\x00",
    "Office file.*as CSV": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "PDF.*plain .txt": b"%PDF-1.7\n",
    "rich text": b"{\\rtf1\\ansi Meg}",
    "web page": b"<!DOCTYPE html><table>",
    "not a text file": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "Line 2 has an invisible": b"Name,Sheet\nMeg\x00,Fencing Great\n",
    "cut short": "Name,Sheet".encode("utf-16")[:-1],
    "Line 2 .* unknown or mixed encoding": "Name,Sheet\nБорис,mook".encode("cp1251"),
    "Line 3 .* unknown or mixed encoding": b"Name,Sheet\nRen\xe9e,mook\nZo\xc3\xab,mook",
    "format 2, from a newer": b'{"format": 2, "people": []}',
    "not one of ours": b'{"format": true, "entries": []}',
    'no list of "entries"': b'{"format": 1, "combatants": []}',
    "no characters": b'{"format": 1, "entries": []}',
    "nested too deeply": b"[" * 100_000,
    "Line 2, column 1 is not valid JSON": b'[{"name": "Meg"}\n{"name": "Bob"}]',
    "Entry 2 is not a character": b'[{"name": "Meg"}, 4]',
    'Entry 1 has the unknown key "shete"': b'[{"name": "Meg", "shete": "mook"}]',
    '"name" twice': b'[{"name": "Meg", "Name": "Bob"}]',
    'Entry 1: "sheet" must be text': b'[{"name": "Meg", "sheet": {"boxes": 4}}]',
    'Entry 1: "name" must be text': b'[{"name": "\\ud800"}]',
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(Refusal, match=message):
        read_entries(REFUSED[message], "crew.dat")


def test_a_file_of_exactly_the_limit_is_read():
    assert read_entries(b"Meg: mook".ljust(MAX_BYTES, b"\n"), "crew.txt") == [Entry("Meg", "mook")]


PIECES = st.sampled_from(
    [*'\n\n\n,;\t|":{}[]( ', "Name", "Sheet", "Rules", "Notes", "Meg", "4", "# ", "- ", "**", "---", "sep="]
)


@st.composite
def damaged_samples(draw):
    sample = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(sample)))
    patch = draw(st.binary(max_size=3) | PIECES.map(str.encode))
    return sample[:start] + patch + sample[start + draw(st.integers(0, 20)) :]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(
    st.binary()
    | damaged_samples()
    | st.lists(PIECES, max_size=30).map(lambda parts: "".join(parts).encode()),
    st.sampled_from(["a.csv", "a.json", "a.txt", ""]),
)
def test_any_file_gives_entries_or_a_short_refusal(data, filename):
    try:
        entries = read_entries(data, filename)
    except Refusal as refusal:
        assert 0 < len(str(refusal).encode()) < 1000
    else:
        assert entries
        assert all(entry.name and entry.where for entry in entries)
