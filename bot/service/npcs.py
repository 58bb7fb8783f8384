"""The GM's commands for NPCs."""

from bot.refusal import Refusal
from bot.rules import roster
from bot.rules.events import Automated, Revealed
from bot.rules.names import serial_number
from bot.rules.registry import GAMES
from bot.rules.state import Combatant
from bot.service import casting
from bot.service.action import Action, Fix, Fixable
from bot.service.authority import require_gm
from bot.service.bestiary import sheet_for
from bot.service.encounters import Start
from bot.service.sitting import Sitting


class AddNpc(Action):
    called = "npc add"
    name: str
    sheet: str = ""
    count: int | None = None
    hidden: bool = False

    async def run(self, sitting: Sitting) -> None:
        if sitting.table.encounter is None:
            fixes = (
                Fix(f"Start a {game.title} fight and add them", Start(key)) for key, game in GAMES.items()
            )
            raise Fixable("There is no fight in this channel to add them to.", *fixes)
        play = sitting.play
        require_gm(sitting, "add NPCs")
        if self.hidden and not play.encounter.gms:
            raise Refusal(
                "An open table has no secrets, since everyone is its GM. Claim it with /encounter gm."
            )
        sheet = play.game.read_sheet(self.sheet, play.game.read_sheet(await sheet_for(sitting, self.name)))
        roster.add_npcs(play, self.name, sheet, self.count, hidden=self.hidden)


def _npc(sitting: Sitting, name: str, what: str) -> Combatant:
    npc = casting.find(sitting, name)
    require_gm(sitting, what)
    if not npc.is_npc:
        raise Refusal(f"{npc.name} is a player's character, not an NPC. Their player has /character edit.")
    return npc


class EditNpc(Action):
    called = "npc edit"
    name: str
    sheet: str

    async def run(self, sitting: Sitting) -> None:
        npc = _npc(sitting, self.name, "edit NPCs")
        roster.edit(sitting.play, npc, sitting.play.game.read_sheet(self.sheet, npc.sheet))


class Remove(Action):
    called = "npc remove"
    name: str

    async def run(self, sitting: Sitting) -> None:
        combatant = casting.find(sitting, self.name)
        require_gm(sitting, "remove someone")
        roster.leave(sitting.play, combatant)


class Reveal(Action):
    called = "npc reveal"
    name: str

    async def run(self, sitting: Sitting) -> None:
        npc = _npc(sitting, self.name, "reveal an NPC")
        if not npc.hidden:
            raise Refusal(f"{npc.name} is not hidden, so there is nothing to reveal.")
        npc.hidden = False
        sitting.play.tell(Revealed(npc.who, npc.sheet.text()), npc.status())


class Automate(Action):
    called = "npc auto"
    name: str
    on: bool = True

    async def run(self, sitting: Sitting) -> None:
        encounter = sitting.play.encounter
        require_gm(sitting, "make NPCs automatic")
        # "Marine" means Marine 1, Marine 2 and the rest, who were added together.
        numbered = [one for one in encounter.owned_by(None) if serial_number(one.name, self.name) is not None]
        squad = [] if encounter.named(self.name) else numbered
        for npc in squad or [_npc(sitting, self.name, "make NPCs automatic")]:
            npc.auto = self.on
            sitting.play.tell(Automated(npc.who, self.on))
