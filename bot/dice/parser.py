"""Reads dice notation whole, or refuses it with a position.

request = roll {";" roll}
roll    = [repeats] sum [goal] [comment]
sum     = product {("+" | "-") product}
product = term {("*" | "/") term}
term    = {"+" | "-"} (dice {suffix} | number | "(" sum ")" | macro) [label]
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from types import MappingProxyType

from bot.dice import limits
from bot.dice.cursor import DIE, END, NAME, Cursor, plain_relation
from bot.dice.suffixes import GOAL, STARTS, read_suffixes
from bot.dice.tree import Chain, Dice, Goal, Group, Negative, Node, Number, Roll, Scale
from bot.dice.words import fold_name, macro_name, read_comment, read_label
from bot.refusal import Refusal

NO_MACROS: Mapping[str, str] = MappingProxyType({})

_DICE_OR_NUMBER = re.compile(r"(?:([0-9]+) *)?d *([0-9]+|%|f)|([0-9]+)")
_REPEATS = re.compile(rf" *([0-9]+)(?: *x(?={DIE}|[^a-z_])| *(#)| +(?=[0-9]+ *{DIE}|\(|(?!{DIE})[^\W\d_])) *")
_OPENING = re.compile(rf"[-+(0-9]|{DIE}")
_FUDGE = range(-1, 2)
_EXPECTED = "Dice, a number or a bracket should come here, as in 2d6 + 3."


def parse(text: str, macros: Mapping[str, str] = NO_MACROS, *, goals: bool = False) -> list[Roll]:
    """Read a request. The keys of `macros` are as `macro_name` gives them.

    With `goals`, a roll may end with a space and a comparison of its total.
    """
    if len(text) > limits.LENGTH:
        raise Refusal(f"An expression can have at most {limits.LENGTH} characters; this has {len(text):,}.")
    return _Parser(text, macros, goals).request()


def check_macro(name: str, text: str, macros: Mapping[str, str] = NO_MACROS) -> str:
    """Refuse a macro that could not be rolled beside `macros`; else give the name to store it under."""
    name = macro_name(name)
    parse(text, {**macros, name: text})
    return name


class _Parser(Cursor):
    __slots__ = ("depth", "dice", "expanded", "goals", "macros", "scale", "within")

    def __init__(self, text: str, macros: Mapping[str, str], goals: bool) -> None:
        Cursor.__init__(self, text)
        self.macros = macros
        self.goals = goals
        self.depth = self.dice = self.expanded = 0
        self.scale: Scale | None = None
        self.within: tuple[str, ...] = ()

    def request(self) -> list[Roll]:
        rolls: list[Roll] = []
        count = 0
        while True:
            for roll in self._rolls():
                rolls.append(roll)
                count += roll.repeats
            if count > limits.ROLLS:
                raise Refusal(f"At most {limits.ROLLS} rolls can be made at once, repeats included.")
            if self.dice > limits.DICE:
                raise Refusal(f"At most {limits.DICE:,} dice can be rolled at once.")
            if self.text[self.at] == END:
                return rolls
            self.at += 1  # the semicolon
            if self.peek() == END:
                return rolls

    def _rolls(self) -> list[Roll]:
        """Read up to the next semicolon. That is one roll, unless it is a macro that holds several."""
        dice_before = self.dice
        self.scale = None
        match = _REPEATS.match(self.text, self.at)
        repeats = self._repeats(match) if match else 1
        rolls = self._lone_macro() if self.macros else None
        if rolls is None:
            start = self.at
            node = self._sum()
            rolls = [Roll(self.typed[start : self.at].strip(), node, self.scale or "number")]
        if repeats > 1 or self.text[self.at] != END:
            goal = self._goal() if self.goals else None
            comment = "" if self.peek() in (END, ";") else read_comment(self, self.macros)
            self.dice += (self.dice - dice_before) * (repeats - 1)
            for roll in rolls:
                roll.repeats *= repeats
                roll.goal = goal
            rolls[0].comment = comment or rolls[0].comment
        return rolls

    def _repeats(self, match: re.Match[str]) -> int:
        after = match.end()
        if "x" not in match[0] and not _OPENING.match(self.text, after) and not self._macro_at(after):
            return 1  # a number and its comment
        repeats = int(match[1])
        if not 1 <= repeats <= limits.ROLLS:
            raise self.refuse(f"A roll can have 1 to {limits.ROLLS} repeats.", match.start(1))
        self.at = after
        return repeats

    def _goal(self) -> Goal | None:
        match = GOAL.match(self.text, self.at)
        if not match:
            return None
        goal = Goal(plain_relation(match["relation"]), self._number(match["bound"]))
        self.at = match.end()
        return goal

    def _sum(self) -> Node:
        first = self._product()
        rest = []
        while (sign := self.text[self.at]) in "+-":
            self.at += 1
            rest.append((sign, self._product()))
        return Chain(first, rest) if rest else first

    def _product(self) -> Node:
        first = self._term()
        rest = []
        while (sign := self.text[self.at]) in "*/":
            self.at += 1
            start = self.at
            term = self._term()
            if sign == "/" and isinstance(term, Number) and not term.value:
                raise self.refuse("Nothing can be divided by zero.", self.text.index("0", start))
            rest.append((sign, term))
        return Chain(first, rest) if rest else first

    def _term(self) -> Node:
        """Read a term and the spaces after it."""
        negative = False
        while (char := self.text[self.at]) in " +-":
            negative ^= char == "-"
            self.at += 1
        node: Number | Dice | Group
        if match := _DICE_OR_NUMBER.match(self.text, self.at):
            count, sides, number = match.groups()
            node = Number(self._number(number)) if number else self._dice(count, sides)
            self.at = match.end()
            if isinstance(node, Dice):
                if self.peek() in STARTS:
                    read_suffixes(self, node, self.goals)
                self.dice += node.count
                self._note("successes" if node.success else "ladder" if sides == "f" else "number")
        else:
            node = self._brackets() if char == "(" else self._macro_term()
        if self.peek() == "[":
            node.label = read_label(self)
            self.peek()
        return Negative(node) if negative else node

    def _number(self, digits: str) -> int:
        if abs(number := int(digits)) > limits.MAGNITUDE:
            raise self.refuse(f"A number can be at most {limits.MAGNITUDE:,}.")
        return number

    def _dice(self, digits: str | None, sides: str) -> Dice:
        count = int(digits) if digits else 4 if sides == "f" else 1
        if not 1 <= count <= limits.DICE:
            raise self.refuse(f"You can roll 1 to {limits.DICE:,} dice.")
        if sides == "f":
            return Dice(f"{count}dF", count, _FUDGE)
        size = 100 if sides == "%" else int(sides)
        if not 1 <= size <= limits.SIDES:
            raise self.refuse(f"A die can have 1 to {limits.SIDES:,} sides.")
        return Dice(f"{count}d{sides}", count, range(1, size + 1))

    def _note(self, scale: Scale) -> None:
        """A total is a ladder level, or a count of successes, only if all of its dice are."""
        self.scale = scale if self.scale in (None, scale) else "number"

    def _brackets(self) -> Group:
        start = self.at
        self._check_depth()
        self.at += 1
        self.depth += 1
        inner = self._sum()
        self.depth -= 1
        if self.text[self.at] != ")":
            raise self.refuse(f"The bracket at position {start + 1} needs a closing ) here.")
        self.at += 1
        return Group(inner)

    def _check_depth(self) -> None:
        if self.depth >= limits.NESTING:
            raise self.refuse(f"Nesting of brackets and macros can be at most {limits.NESTING} deep.")

    def _macro_at(self, at: int) -> re.Match[str] | None:
        match = NAME.match(self.text, at)
        return match if match and fold_name(match[0]) in self.macros else None

    def _lone_macro(self) -> list[Roll] | None:
        self.peek()
        match = self._macro_at(self.at)
        if not match or self.text[match.end() :].lstrip(" ")[0] in "+-*/[":
            return None
        rolls = self._expand(match)
        rolls[0].comment = rolls[0].comment or fold_name(match[0])
        self.peek()
        return rolls

    def _macro_term(self) -> Group:
        match = self._macro_at(self.at)
        if not match:
            word = NAME.match(self.text, self.at)
            near = get_close_matches(fold_name(word[0]), list(self.macros), n=1) if word else None
            raise self.refuse(f"Do you mean the macro {near[0]}?" if near else _EXPECTED)
        dice_before = self.dice
        roll, *others = self._expand(match)
        if others or roll.repeats > 1:
            raise self.refuse("This macro makes several rolls, so it can't be part of a sum.", match.start())
        if self.dice > dice_before:
            self._note(roll.scale)
        return Group(roll.node, fold_name(match[0]))

    def _expand(self, match: re.Match[str]) -> list[Roll]:
        name = fold_name(match[0])
        if name in self.within:
            raise self.refuse("A macro can't use itself.")
        self._check_depth()
        # Depth alone would let twenty macros, each using the next twice, grow a million terms.
        self.expanded += len(self.macros[name])
        if self.expanded > limits.EXPANDED_LENGTH:
            raise self.refuse(f"Written out, macros can have at most {limits.EXPANDED_LENGTH:,} characters.")
        inner = _Parser(self.macros[name], self.macros, goals=False)
        inner.depth, inner.expanded, inner.within = self.depth + 1, self.expanded, (*self.within, name)
        try:
            rolls = inner.request()
        except _MacroRefusal:
            raise
        except Refusal as refusal:
            raise _MacroRefusal(f"In the macro {name}: {refusal}") from None
        self.expanded = inner.expanded
        self.dice += inner.dice
        self.at = match.end()
        return rolls


class _MacroRefusal(Refusal):
    """Already names the innermost macro, which is the one that its position refers to."""
