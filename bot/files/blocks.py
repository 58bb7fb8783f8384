"""Reads stat blocks. Only the layout can tell a name from a trait, so a doubtful one is refused."""

import re

from bot.files.entry import Entry, quote, tidy_entry
from bot.files.labels import Role
from bot.files.lines import NAMED, Line, paragraphs
from bot.refusal import Refusal

_TRAIT_MARKS = re.compile(r"[,;=]|[ (][-+−]\d")
_NUMBER = re.compile(r"[-+−]?\d+( ?\(.*\))?")


def read_blocks(text: str) -> list[Entry]:
    sections: list[tuple[Line | None, list[list[Line]]]] = [(None, [])]
    for paragraph in paragraphs(text):
        if paragraph[0].rank:
            sections.append((paragraph[0], []))
        else:
            sections[-1][1].append(paragraph)

    blocks: list[list[Line]] = []
    for index, (heading, body) in enumerate(sections):
        following = sections[index + 1][0] if index + 1 < len(sections) else None
        if heading and not _is_title(heading, body, following):
            blocks.append([heading, *(body[0] if body else [])])
            body = body[1:]
        for paragraph in body:
            if blocks and _is_traits(paragraph) and not _is_one_liner(paragraph[0]):
                _continue(blocks[-1], paragraph, heading)
            else:
                blocks += _split(paragraph)
    return [_entry(block) for block in blocks]


def _is_title(heading: Line, body: list[list[Line]], following: Line | None) -> bool:
    """Whether a heading stands over several characters, rather than naming one."""
    if heading.role is Role.NAME:
        return False
    if not body:
        return following is not None and following.rank > heading.rank
    first = body[0]
    if _is_one_liner(first[0]) or _is_nested(first):
        return True
    if heading.rank == NAMED or len(first) == 1 or _is_traits(first) or re.search(r"[\d:]", first[0].text):
        return False
    is_apart = first[0].number > heading.number + 1
    if is_apart and len(body) > 1 and not _is_traits(body[1]):
        return True
    if heading.rank > 1 or (not is_apart and len(body) == 1):
        return False
    raise Refusal(
        f"Line {first[0].number}: {quote(first[0].text)} could be a name, or a trait of "
        f'{quote(heading.text)}. Put "## " before a name, or "- " before a trait.'
    )


def _is_one_liner(line: Line) -> bool:
    """True of "Meg: Fencing Great", but not of "Fencing: Great" or "Navigation: 3 (Wits)"."""
    name, _, traits = line.text.partition(":")
    first = re.split("[,;(]", traits)[0].strip()
    return (
        line.role is Role.TRAIT
        and not _TRAIT_MARKS.search(name)
        and bool(re.search(r"[^\W\d][ :=]+\S", first))
    )


def _is_nested(paragraph: list[Line]) -> bool:
    first = paragraph[0]
    is_name = first.role is Role.TRAIT and not _TRAIT_MARKS.search(first.text)
    return is_name and len(paragraph) > 1 and paragraph[1].indent > first.indent


def _is_traits(paragraph: list[Line]) -> bool:
    first = paragraph[0]
    if _is_nested(paragraph):
        return False
    if first.role is not Role.TRAIT or all(line.bullet for line in paragraph):
        return True
    return bool(_TRAIT_MARKS.search(first.text.partition(":")[0]))


def _continue(block: list[Line], paragraph: list[Line], heading: Line | None) -> None:
    """Traits after a blank line go with the name above, unless they may have lost a name of their own."""
    if len(block) > 1 and block[0] is not heading:
        raise _nameless(paragraph[0])
    block += paragraph


def _split(paragraph: list[Line]) -> list[list[Line]]:
    """The characters in one paragraph, each as a name and then its traits."""
    first = paragraph[0]
    nested, one_liners = _is_nested(paragraph), ":" in first.text
    blocks: list[list[Line]] = []
    for line in paragraph:
        if blocks:
            is_wrapped = blocks[-1][-1].text.endswith((",", ";")) and not _is_one_liner(line)
            is_under = line.indent > first.indent and (nested or not _is_one_liner(line))
            is_next = nested or (one_liners and ":" in line.text and line.bullet == first.bullet)
            if line.role is not Role.TRAIT or is_wrapped or is_under or not is_next:
                blocks[-1].append(line)
                continue
        name, _, traits = (part.strip() for part in line.text.partition(":"))
        if line.role is not Role.TRAIT or _TRAIT_MARKS.search(name) or _NUMBER.fullmatch(traits):
            raise _nameless(line)
        blocks.append([Line(line.number, name), *([Line(line.number, traits)] if traits else [])])
    return blocks


def _nameless(line: Line) -> Refusal:
    return Refusal(
        f"Line {line.number}: {quote(line.text)} looks like traits where a name should be. Put a name alone "
        'on the line just above, or put "## " before this one if it is a name. '
        'A table needs a "Name" heading.'
    )


def _entry(block: list[Line]) -> Entry:
    name, *lines = block
    where = f"Line {name.number}"
    if not lines and name.role is not Role.NAME:
        raise Refusal(
            f"{where}: {quote(name.text)} has no traits under it. Put them on the next line. If it is a "
            'title, delete it; if it is a character with no traits, put "Name: " before it.'
        )
    rules = {line.text.lower() for line in lines if line.role is Role.RULES and line.text}
    if len(rules) > 1:
        raise Refusal(f'{where}: {quote(name.text)} has more than one "Rules" line. Keep one.')
    traits = (line.text.strip(",; ").removesuffix(".") for line in lines if line.role is not Role.RULES)
    return tidy_entry(name.text, ", ".join(filter(None, traits)), "".join(rules), where)
