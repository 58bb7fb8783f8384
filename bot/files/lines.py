"""Takes the light Markdown off a text, and groups its lines into paragraphs."""

import re
from dataclasses import dataclass, replace

from bot.files.labels import Role, role_of

# The rank of a name that is marked some other way than with "#": below every heading.
NAMED = 7

_RULER = re.compile(r"[-=*_ ]{3,}")
_HEADING = re.compile(r"(#{1,6}) (.+?)(?: #+)?")
_BULLET = re.compile(r"(?:[-*+–] |[•◦▪·] ?|\d{1,3}[.)] )")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)([^*_`]+)\1(?!\w)")


@dataclass(frozen=True)
class Line:
    """`rank` is 0 unless the line is marked as a name or a title. `role` is that of its label."""

    number: int
    text: str
    indent: int = 0
    bullet: bool = False
    rank: int = 0
    role: Role = Role.TRAIT


def paragraphs(text: str) -> list[list[Line]]:
    """Runs of lines, without notes. A line marked as a name or a title is a paragraph by itself."""
    groups: list[list[Line]] = [[]]
    in_notes = awaiting_notes = False
    for number, raw in enumerate(text.split("\n"), 1):
        raw = re.sub(r"^(> ?)+", "", raw).expandtabs(4).rstrip()
        if not raw or _RULER.fullmatch(raw.strip()):
            if re.fullmatch("===+|---+", raw) and len(groups[-1]) == 1 and ":" not in groups[-1][0].text:
                groups[-1][0] = replace(groups[-1][0], rank=1 if "=" in raw else 2)
            groups.append([])
            in_notes = awaiting_notes
            continue
        line = _labelled(_unmarked(number, raw))
        awaiting_notes = line.role is Role.NOTE and not line.text
        in_notes = awaiting_notes or (in_notes and not line.rank and line.role is Role.TRAIT)
        if line.rank:
            groups += [[line], []]
        elif not in_notes and line.role is not Role.NOTE:
            groups[-1].append(line)
    return [group for group in groups if group]


def _unmarked(number: int, raw: str) -> Line:
    text = " ".join(raw.split())
    rank = 0
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    elif heading := _HEADING.fullmatch(text):
        rank, text = len(heading[1]), heading[2]
    elif re.fullmatch(r"(\*\*|__)[^*_]+\1:?|[^:]+:", text):
        rank = NAMED
    text = re.sub(r"\\([^\w\s]|_)", r"\1", _EMPHASIS.sub(r"\2", text).removesuffix("\\"))
    return Line(number, text.strip(), len(raw) - len(raw.lstrip()), bool(bullet), rank)


def _labelled(line: Line) -> Line:
    label, _, rest = (part.strip() for part in line.text.partition(":"))
    role = role_of(label)
    # "Monster" and "NPC" head a column of names, but here they are likelier to be one.
    if role is Role.NAME and rest and (label.lower().endswith("name") or label.lower() == "character"):
        return replace(line, text=rest, rank=NAMED, role=role)
    if role in (Role.RULES, Role.LIST, Role.NOTE) and (rest or line.rank) and not re.search(r"\d", label):
        return replace(line, text=rest, rank=0, role=role)
    return replace(line, text=line.text.removesuffix(":").strip()) if line.rank else line
