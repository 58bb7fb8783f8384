"""Which macros a roll depends on."""

from collections.abc import Mapping

from bot.dice.parser import parse


class _Noting(dict[str, str]):
    def __init__(self, macros: Mapping[str, str]) -> None:
        super().__init__(macros)
        self.used: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self.used.setdefault(name, super().__getitem__(name))


def macros_used(text: str, macros: Mapping[str, str]) -> dict[str, str]:
    """Those that `text` uses, directly or through others. Refuses what `parse` does."""
    noting = _Noting(macros)
    parse(text, noting)
    return noting.used
