"""Reading the help files, and finding a topic in them."""

import re
import tomllib
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from bot.refusal import Refusal
from bot.rules.names import fold, listed, nearest, quoted
from bot.rules.registry import GAMES

MOST_AT_ONCE = 3


class Topic(Struct, forbid_unknown_fields=True):
    name: str
    number: str = ""
    also: list[str] = []
    """Other words that find it."""
    rule: str = ""
    """What the game itself says."""
    ruling: str = ""
    """What we decided, where the game is silent."""
    text: str = ""
    """How to use the bot."""
    game: str = ""

    @property
    def key(self) -> str:
        return self.number or self.name

    @property
    def label(self) -> str:
        return f"{self.number} {self.name}".strip() + (f" ({self.game})" if self.number and self.game else "")

    @property
    def words(self) -> list[str]:
        return [
            self.name,
            *self.also,
            *(f"{self.game} {word}" for word in (self.name, *self.also) if self.game),
        ]


class _File(Struct, forbid_unknown_fields=True):
    topic: list[Topic]


def _unwrapped(text: str) -> str:
    """The files wrap their lines, and Discord would keep those breaks."""
    return re.sub(r"(?<!\n)\n(?!\n|- |\d\. ) *", " ", text.strip())


def _read(stem: str, game: str = "") -> list[Topic]:
    source = files(__package__).joinpath(f"{stem}.toml").read_text(encoding="utf-8")
    topics = msgspec.convert(tomllib.loads(source), _File).topic
    for topic in topics:
        topic.rule, topic.ruling, topic.text = map(_unwrapped, (topic.rule, topic.ruling, topic.text))
        topic.game = game
    return topics


@cache
def all_topics() -> list[Topic]:
    """The first is the newcomer's screen."""
    games = (topic for key, game in GAMES.items() for topic in _read(key, game.title))
    return sorted([*_read("guides"), *_read("table"), *games], key=lambda topic: bool(topic.number))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text).replace("_", " ")))


def _rank(topic: Topic, wanted: str) -> int | None:
    """Lower is better: its own key, one of its words, the start of one, then anywhere inside one."""
    keys = {_plain(topic.key), _plain(topic.label)}
    words = keys | set(map(_plain, topic.words))
    tests = (
        wanted in keys,
        wanted in words,
        any(word.startswith(wanted) for word in words),
        any(wanted in word for word in words),
    )
    return tests.index(True) if any(tests) else None


def _ranked(typed: str) -> list[tuple[int, Topic]]:
    wanted = re.sub(r"^([a-z]) (?=\d)", r"\1", _plain(typed))
    ranks = ((_rank(topic, wanted), topic) for topic in all_topics())
    return sorted(((rank, topic) for rank, topic in ranks if rank is not None), key=lambda pair: pair[0])


def suggested(typed: str) -> list[Topic]:
    return [topic for _, topic in _ranked(typed)]


def find(typed: str) -> list[Topic]:
    """Usually one. Where both games have a rule of that name, both."""
    ranked = _ranked(typed)
    best = [topic for rank, topic in ranked if rank == ranked[0][0]]
    if len(best) > MOST_AT_ONCE:
        raise Refusal(f"{quoted(typed)} could be {listed((one.label for one in best), 'or', 6)}. Pick one.")
    if not best:
        close = nearest(typed, (word for topic in all_topics() for word in (topic.name, *topic.also)))
        guess = f"Did you mean {close}? " if close else ""
        raise Refusal(f"There is no help on {quoted(typed)}. {guess}/help topic:index lists every topic.")
    return best
