"""Writes results as Discord Markdown: the total first, then how it came about."""

from collections.abc import Iterable, Iterator

from bot.dice import limits
from bot.dice.ladder import ladder_word
from bot.dice.roller import Result, Throw
from bot.dice.tree import Chain, Dice, Negative, Node, Number, Scale
from bot.markup import escape, plain_number

_FUDGE_FACES = {1: "[+]", 0: "[ ]", -1: "[−]"}
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}
# Ever terser tries: how many dice of a term to show (None: totals only), and how much of a comment.
_DETAIL = (
    *((dice, limits.LENGTH) for dice in (limits.DICE, 200, 100, 50, 20)),
    *((dice, 80) for dice in (10, 4, 0, None)),
    (None, 20),
)


def render(results: list[Result], budget: int = 2000) -> str:
    """Give a line to each result, under its comment, in at most `budget` characters.

    Dice give way first, then the working, then comments. Totals never do: 500 characters hold any.
    """
    for dice, comment in _DETAIL:
        text = _lines(results, dice, comment)
        if len(text) <= budget:
            return text
    return ", ".join(f"**{plain_number(result.total)}**" for result in results)


def fudge_faces(faces: Iterable[int]) -> str:
    return f"`{''.join(_FUDGE_FACES[face] for face in faces)}`"


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _lines(results: list[Result], shown: int | None, comment: int) -> str:
    lines = []
    previous = None
    for result in results:
        roll = result.roll
        if roll.comment and roll is not previous:
            lines.append(escape(clip(roll.comment, comment)))
        previous = roll
        line = _total(result.total, roll.scale)
        if shown is not None:
            line = f"{line} = {_working(roll.node, iter(result.throws), shown)}"
        lines.append(line)
    return "\n".join(lines)


def _total(total: int, scale: Scale) -> str:
    text = f"**{plain_number(total)}**"
    if scale == "number":
        return text
    if scale == "ladder":
        return f"{text} ({ladder_word(total)})"
    return f"{text} success" if total == 1 else f"{text} successes"


def _working(node: Node, throws: Iterator[Throw], shown: int) -> str:
    if isinstance(node, Dice):
        text = _dice(node, next(throws), shown)
    elif isinstance(node, Number):
        text = str(node.value)
    elif isinstance(node, Chain):
        text = _working(node.first, throws, shown)
        for sign, term in node.rest:
            text += _SIGNS[sign] + _working(term, throws, shown)
        return text
    elif isinstance(node, Negative):
        return "−" + _working(node.inner, throws, shown)
    else:
        text = f"({_working(node.inner, throws, shown)})"
    return f"{text} \\[{escape(node.label)}\\]" if node.label else text


def _dice(dice: Dice, throw: Throw, shown: int) -> str:
    if not shown:
        return f"{dice.text} (…)"
    faces, fudge = throw.faces[:shown], dice.fudge
    hidden = len(throw.faces) - shown
    more = f" … {hidden} more" if hidden > 0 else ""
    if fudge and not (dice.explode or dice.success or throw.dropped or throw.replaced):
        return f"{dice.text} {fudge_faces(faces)}{more}"
    write = _fudge_face if fudge else str
    marks = list(map(write, faces))
    if dice.explode or dice.success:
        explode, success = dice.explode or (), dice.success or ()
        for index, face in enumerate(faces):
            if face in success and index not in throw.dropped:
                marks[index] = f"**{marks[index]}**"
            if face in explode:
                marks[index] += "!"
    for index in throw.dropped:
        if index < shown:
            marks[index] = f"~~{marks[index]}~~"
    for index, earlier in throw.replaced.items():
        if index < shown:
            trail = "".join(f"~~{write(face)}~~→" for face in earlier[:shown])
            marks[index] = trail + ("…→" if len(earlier) > shown else "") + marks[index]
    return f"{dice.text} ({', '.join(marks)}{more})"


def _fudge_face(face: int) -> str:
    return fudge_faces((face,))
