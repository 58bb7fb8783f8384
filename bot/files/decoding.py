"""Bytes to text, in whichever encoding a spreadsheet or an editor chose."""

import codecs
import re

from bot.refusal import Refusal

_SAVE_AS_CSV = 'Save or download the sheet as CSV ("CSV UTF-8" in Excel) and import that.'
_SAVE_AS_TEXT = "Copy the characters into a plain .txt file, or save a table as CSV, and import that."
_SAVE_AS_UTF8 = 'Save it again as UTF-8 ("CSV UTF-8" in Excel).'
_SIGNATURES = {
    b"PK\x03\x04": f"This is a workbook, a document or a zip archive (.xlsx, .ods, .docx). {_SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"This is an Office file (.xls, .doc). {_SAVE_AS_CSV}",
    b"%PDF-": f"This is a PDF. {_SAVE_AS_TEXT}",
    b"{\\rtf": f"This is rich text (.rtf). {_SAVE_AS_TEXT}",
}
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_WEB_PAGE = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)
# What other code pages (Cyrillic, Japanese, Mac, DOS) look like when taken for Windows-1252.
_GARBLED = re.compile(r"[\xc0-\xff]{4}|[a-z][ŽŸŒŠ‡ˆ‰ƒ‚„]|[a-z][³¹¿][a-z]|\ufffd")


def decode(data: bytes) -> str:
    """The file's text, with plain line feeds and no byte-order marks."""
    for signature, message in _SIGNATURES.items():
        if data.startswith(signature):
            raise Refusal(message)
    encoding = _declared_encoding(data)
    if not encoding:
        # Old DOS tools end a file with Ctrl-Z.
        data = data.rstrip(b"\x00\x1a")
        _require_text(data.decode("latin-1"))
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise Refusal(f"The file is damaged or cut short. {_SAVE_AS_UTF8}") from None
        text = _western(data)
    text = re.sub(r"\r\r\n|\r\n|[\r\v\f]", "\n", text.rstrip("\x00\x1a"))
    text = re.sub(r"(?m)^\ufeff+", "", text)
    _require_text(text)
    if _WEB_PAGE.match(text):
        raise Refusal(f"This is a web page or XML. {_SAVE_AS_CSV}")
    return text


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


def _require_text(text: str) -> None:
    controls = [match.start() for match in _CONTROL.finditer(text)]
    if len(controls) > len(text) / 20:
        raise Refusal(f"This is not a text file. {_SAVE_AS_TEXT}")
    if controls:
        number = text.count("\n", 0, controls[0]) + 1
        raise Refusal(f"Line {number} has an invisible control character. Retype it, and save as plain text.")


def _western(data: bytes) -> str:
    """Windows-1252 accepts nearly any bytes, so look for signs that it is the wrong guess."""
    for number, line in enumerate(data.splitlines(), 1):
        is_utf8 = not line.isascii() and "\ufffd" not in line.decode("utf-8", "replace")
        if is_utf8 or _GARBLED.search(line.decode("cp1252", "replace")):
            raise Refusal(f"Line {number} has letters in an unknown or mixed encoding. {_SAVE_AS_UTF8}")
    return data.decode("cp1252")
