"""The document that `/encounter export` sends."""

from typing import Any

from msgspec import structs

from bot.rules.play import Play

FORMAT = 1


def export(play: Play[Any]) -> dict[str, Any]:
    encounter = play.encounter
    names = {one.id: one.name for one in encounter.combatants}
    turn = encounter.turn()
    return {
        "format": FORMAT,
        "rules": play.game.key,
        "title": encounter.title,
        "round": encounter.round,
        "light": encounter.light,
        "turn": turn.name if turn else None,
        "waiting": [one.name for one in encounter.waiting()],
        "rolls": [structs.asdict(roll) for roll in encounter.rolls],
        "combatants": [
            {
                "name": one.name,
                "sheet": one.sheet.text(),
                "initiative": one.initiative.total if one.initiative else None,
                "target": names.get(one.target),
                "acted": one.acted,
                "down": one.down,
                "penalty": one.status().penalty,
                "bonus": one.bonus,
                "conditions": {condition.name: condition.mod for condition in one.conditions},
                **one.facts(),
            }
            for one in encounter.order()
        ],
    }
