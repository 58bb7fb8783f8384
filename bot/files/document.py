"""Reads our own JSON, as exported or as edited by hand."""

import json
import re

from bot.files.entry import Entry, quote, tidy_entry
from bot.files.labels import Role, role_of
from bot.refusal import Refusal

VERSION = 1

_EXAMPLE = '{"name": "Meg", "sheet": "Fencing Great"}'
# JSON escapes can spell these, but neither a database nor Discord will take them.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def read_document(text: str) -> list[Entry]:
    try:
        # Numbers stay text: none is calculated with, and int() fails on very long ones.
        document = json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}, column {error.colno} is not valid JSON ({error.msg.removesuffix(' at')}). "
            "Check the commas, quotes and brackets there, or export the file again."
        ) from None
    except RecursionError:
        raise Refusal(
            f"The JSON is nested too deeply. It should be a list of entries like {_EXAMPLE}."
        ) from None
    return [_entry(item, f"Entry {number}") for number, item in enumerate(_items(document), 1)]


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        key = _UNSTORABLE.sub("\ufffd", key).strip().lower()
        if key in fields:
            raise Refusal(f"The JSON gives {quote(key)} twice between one pair of braces. Keep one.")
        fields[key] = value
    return fields


def _items(document: object) -> list[object]:
    if isinstance(document, dict):
        _check_version(document.pop("format", None))
        document = [document] if "name" in document and "entries" not in document else document.get("entries")
    if not isinstance(document, list):
        raise Refusal(
            'The JSON has no list of "entries". Import a file made by /character export or '
            f"/bestiary export, or a list of entries like {_EXAMPLE}."
        )
    return document


def _check_version(version: object) -> None:
    if version is None:
        return
    if not isinstance(version, str) or not re.fullmatch(r"[1-9][0-9]{0,8}(\.[0-9]+)?", version):
        raise Refusal(f'The JSON\'s "format" is not one of ours. It should be {VERSION}.')
    if float(version) > VERSION:
        raise Refusal(
            f"The file is in format {float(version):g}, from a newer Chandelier; this one reads format "
            f"{VERSION}. Ask whoever hosts the bot to update it, or export as CSV instead."
        )


def _entry(item: object, where: str) -> Entry:
    if not isinstance(item, dict):
        raise Refusal(f"{where} is not a character. Write it like {_EXAMPLE}.")
    for key in item:
        if key not in ("name", "sheet", "rules") and role_of(key) is not Role.NOTE:
            raise Refusal(f'{where} has the unknown key {quote(key)}. Use "name", "rules" and "sheet".')
    name, sheet, rules = (_text(item.get(key), key, where) for key in ("name", "sheet", "rules"))
    return tidy_entry(name, sheet, rules, where)


def _text(value: object, key: str, where: str) -> str:
    if value is None:
        return ""
    if key == "sheet" and isinstance(value, list) and all(isinstance(trait, str) for trait in value):
        value = ", ".join(value)
    if not isinstance(value, str) or _UNSTORABLE.search(value):
        raise Refusal(f'{where}: "{key}" must be text in quotes, without control characters: {_EXAMPLE}.')
    return value
