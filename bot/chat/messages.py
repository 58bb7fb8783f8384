"""A card as discord.py's arguments."""

import io
from typing import Any

import discord

from bot.cards.card import LABEL, Card, Menu, Row, clip


class Components(discord.ui.View):
    """Rows that discord.py sends but never stores. Presses are routed by id, so they outlive restarts."""

    def __init__(self, rows: list[Row]) -> None:
        super().__init__(timeout=None)
        self._payload = [{"type": 1, "components": _components(row, place)} for place, row in enumerate(rows)]

    def to_components(self) -> list[dict[str, Any]]:
        return self._payload

    def is_finished(self) -> bool:
        return True


def _components(row: Row, place: int) -> list[dict[str, Any]]:
    if isinstance(row, Menu):
        options = [{"label": clip(one.label, LABEL), "value": one.id} for one in row.options]
        return [{"type": 3, "custom_id": f"menu:{place}", "placeholder": row.placeholder, "options": options}]
    return [
        {"type": 2, "style": int(one.style), "label": clip(one.label, LABEL), "custom_id": one.id}
        for one in row
    ]


def _embeds(card: Card) -> list[discord.Embed]:
    embeds = [discord.Embed(description=text, colour=card.colour) for text in (card.text, card.more) if text]
    if card.file and card.file.name.endswith(".png"):
        embeds[-1].set_image(url=f"attachment://{card.file.name}")
    return embeds


def _files(card: Card) -> list[discord.File]:
    file = card.file
    return [discord.File(io.BytesIO(file.data), file.name, description=file.alt)] if file else []


def ping(card: Card) -> dict[str, Any]:
    """Only a new message's content notifies anyone."""
    users = [discord.Object(user) for user in card.ping]
    return {
        "content": f"{' '.join(f'<@{user}>' for user in card.ping)}, {card.ping_text}",
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        ),
    }


def new(card: Card) -> dict[str, Any]:
    arguments: dict[str, Any] = {"embeds": _embeds(card), **(ping(card) if card.ping else {})}
    if card.rows:
        arguments["view"] = Components(card.rows)
    if card.file:
        arguments["files"] = _files(card)
    return arguments


def edit(card: Card) -> dict[str, Any]:
    arguments: dict[str, Any] = {"embeds": _embeds(card), "view": Components(card.rows)}
    if card.file:
        arguments["attachments"] = _files(card)
    return arguments
