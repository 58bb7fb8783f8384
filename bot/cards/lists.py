"""Private look-ups: sheets, characters, the bestiary, house rules and fights."""

from collections.abc import Iterable, Mapping

from bot.cards.card import PAGE, Card, clip, paged
from bot.cards.passage import track
from bot.markup import escape
from bot.rules.house import HouseRule
from bot.rules.registry import GAMES
from bot.rules.state import Combatant
from bot.service.documents import Character, Player
from bot.service.drafts import Draft
from bot.service.history import Listed
from bot.storage.bestiary import Beast

SHEETS_SHOWN = 20


def _where(character: Character) -> str:
    return character.game.title + (f", fighting in <#{character.seat}>" if character.seat else "")


def sheet(character: Character, combatant: Combatant, news: str = "") -> Card:
    lines = [
        f"**{escape(character.name)} {news}".rstrip() + f"** ({_where(character)})",
        escape(combatant.sheet.text()) or "No traits yet. `/character edit` adds some.",
        track(combatant.status()),
    ]
    return Card(clip("\n".join(lines), PAGE), private=True)


def characters(player: Player) -> list[Card]:
    lines = [
        f"**{escape(one.name)}** ({_where(one)})" + (": active" if player.active(one.rules) is one else "")
        for one in reversed(player.characters)
    ]
    return paged(
        lines or ["You have no characters on this server yet. `/character create` makes one."], private=True
    )


def _entries(entries: list[Draft] | list[Beast]) -> list[str]:
    """Sheets while they are few; past that, each game's names."""
    if len(entries) <= SHEETS_SHOWN:
        return [
            f"**{escape(one.name)}** ({GAMES[one.rules].title}) {escape(clip(one.sheet, 300))}"
            for one in entries
        ]
    lines = []
    for key, game in GAMES.items():
        if names := [escape(one.name) for one in entries if one.rules == key]:
            lines.append(f"{game.title} ({len(names)}):")
            lines += [", ".join(names[start : start + 10]) for start in range(0, len(names), 10)]
    return lines


def saved(drafts: list[Draft], then: str) -> list[Card]:
    return paged([f"**Saved: {len(drafts)}**", *_entries(drafts), "", then], private=True)


def beasts(on_offer: list[Beast]) -> list[Card]:
    own = [one for one in on_offer if one.guild_id]
    lines = ["**Saved**", *_entries(own), ""] if own else []
    lines += ["**Ready-made**", *_entries([one for one in on_offer if not one.guild_id])]
    return paged(lines, private=True)


def house(rules: Iterable[HouseRule], values: Mapping[str, int]) -> list[Card]:
    lines = ["**House rules in this channel**"]
    for rule in rules:
        usual = f" (usually {rule.spell(rule.default)})" if rule.name in values else ""
        lines.append(
            f"`{rule.name}` **{rule.spell(values.get(rule.name, rule.default))}**{usual}: {rule.meaning}"
        )
    return paged(lines, private=True)


def fights(listed: list[Listed]) -> list[Card]:
    lines = [
        " · ".join(filter(None, [f"<#{one.channel}>", escape(clip(one.title, 60)), one.state]))
        + (" · **waiting for you**" if one.waits_for_caller else "")
        for one in listed
    ]
    return paged(lines or ["You run no fight on this server, and none is waiting for you."], private=True)
