"""`/roll` and `/macro`: dice for everything that the rules do not roll."""

from discord import Interaction, app_commands

from bot.cards import rolls as cards
from bot.chat.desk import Desk
from bot.chat.visit import Visit
from bot.cogs.base import Form, form
from bot.cogs.suggest import Filled
from bot.service import macros, rolls
from bot.service.rolls import Request, Secret
from bot.service.sitting import Sitting


async def _own_macros(sitting: Sitting, _: Filled) -> list[str]:
    return sorted((await sitting.player(sitting.caller.user)).macros)


class Dice(Form):
    macro = app_commands.Group(name="macro", description="Your named rolls on this server")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.presses |= {"roll": _roll_inline, "reroll": _roll_kept, "unseal": _open, "reveal": _reveal}

    @app_commands.command(description="Roll dice")
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @form(dice="Such as 4dF+2, 2d6+8, 4d6kh3 or a macro", secret="Show it only to you, or to you and the GM")
    async def roll(self, interaction: Interaction, dice: str, secret: Secret | None = None) -> None:
        async with self.desk.visit(interaction, private=secret is not None) as visit:
            await _roll(visit, await rolls.read(self.desk.service, visit.caller, dice, secret))

    @macro.command(description="Name a roll, to use inside /roll and /odds")
    @form(name="One word; a macro of that name is replaced", dice="The roll, such as 3d6+1")
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            name = await macros.save(self.desk.service, visit.caller, name, dice)
            await visit.send(cards.macro_saved(name, dice))

    @macro.command(name="list", description="List your macros")
    async def list_macros(self, interaction: Interaction) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await visit.send(*cards.macro_list(await macros.saved(self.desk.service, visit.caller)))

    @macro.command(description="Delete a macro")
    @form({"name": _own_macros}, name="Which macro")
    async def delete(self, interaction: Interaction, name: str) -> None:
        async with self.desk.visit(interaction, private=True) as visit:
            await visit.send(cards.macro_deleted(await macros.delete(self.desk.service, visit.caller, name)))


async def _roll(visit: Visit, request: Request) -> None:
    service, note = visit.desk.service, visit.interaction.id
    rolled = await rolls.roll(service, visit.caller, request)
    if not cards.inline_id(request):
        await rolls.keep(service, visit.caller, note, rolled)
    await visit.send(*cards.fresh(rolled, note))


async def _roll_inline(visit: Visit, *pieces: str) -> None:
    # An id is split at its colons, and a comment may hold some.
    await _roll(visit, Request(":".join(pieces)))


async def _roll_kept(visit: Visit, note: str) -> None:
    await _roll(visit, (await rolls.recall(visit.desk.service, visit.caller, int(note))).request)


async def _open(visit: Visit, note: str) -> None:
    await visit.send(cards.opened(await rolls.recall(visit.desk.service, visit.caller, int(note)), int(note)))


async def _reveal(visit: Visit, note: str) -> None:
    rolled = await rolls.reveal(visit.desk.service, visit.caller, int(note))
    await visit.responder.take_buttons()
    await visit.send(cards.revealed(rolled, visit.caller.name))
