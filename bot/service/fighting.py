"""The commands that a game defines, and healing: finding whom they mean and who may give them."""

from msgspec.structs import replace

from bot.refusal import Refusal
from bot.rules import limits, roster, rulings
from bot.rules.game import Manner, NeedsOption, Options
from bot.rules.names import clean_name, fold, mentioned, one_line
from bot.rules.registry import GAMES
from bot.rules.state import Combatant, UnknownName
from bot.service import casting
from bot.service.action import Action, Fix, Fixable, Ref, Stale
from bot.service.authority import is_gm, is_gm_over, require_control, require_gm
from bot.service.encounters import open_table
from bot.service.npcs import AddNpc
from bot.service.sitting import Sitting
from bot.service.subjects import Subject, subject_for

ANYWHERE = (Manner.ANYWHERE, Manner.TEND, Manner.BESTOW)


class Do(Action):
    command: str
    actor: Ref | None = None
    target: Ref | None = None
    options: Options = {}

    @property
    def label(self) -> str:
        return self.command

    async def run(self, sitting: Sitting) -> None:
        manner = self._manner(sitting)
        options = self.options
        if manner in ANYWHERE:
            subject = await self._subject_anywhere(sitting, manner)
        elif manner is Manner.OVERRULE:
            subject = Subject(sitting.play, await self._overruled(sitting))
        else:
            opening = manner is Manner.ATTACK and open_table(sitting)
            subject = Subject(sitting.play, await casting.actor_for(sitting, self.actor, manner))
            if self.target is not None:
                options = {**options, "target": (await self._foe(sitting, self.target, opening=opening)).id}
        play = subject.play
        play.by_gm = is_gm_over(sitting, subject.combatant)
        try:
            play.game.perform(play, subject.combatant, self.command, options)
        except NeedsOption as need:
            mended = (
                Fix(v, instead=replace(self, options={**self.options, need.option: v})) for v in need.values
            )
            raise Fixable(str(need), *mended) from None
        subject.save(sitting)

    def _manner(self, sitting: Sitting) -> Manner:
        game = sitting.table.game
        if sitting.table.encounter is None and self.command not in game.commands:
            game = next(one for one in GAMES.values() if self.command in one.commands)
        return game.command(self.command).manner

    async def _subject_anywhere(self, sitting: Sitting, manner: Manner) -> Subject:
        if manner is not Manner.ANYWHERE:
            return await patient(sitting, self.target, self.command, gm_only=manner is Manner.BESTOW)
        subject = await subject_for(sitting, self.actor, self.command, option="as")
        require_control(sitting, subject.combatant)
        if (
            subject.character
            and subject.character.seat
            and (self.command != "check" or subject.combatant.mid_turn)
        ):
            raise _fighting_elsewhere(sitting, subject.combatant)
        return subject

    async def _overruled(self, sitting: Sitting) -> Combatant:
        combatant = await casting.target_for(sitting, self.target or "")
        require_gm(sitting, f"use /{self.command}")
        require_control(sitting, combatant)
        return combatant

    async def _foe(self, sitting: Sitting, ref: Ref, *, opening: bool) -> Combatant:
        # Only the attacker is here yet, and Daniel's "Dan" does not mean Daniel.
        if opening and isinstance(ref, str) and not mentioned(ref) and not sitting.play.encounter.named(ref):
            npc = casting.plain(sitting.table.game, clean_name(ref))
            return roster.join(sitting.play, npc, in_passing=True)
        try:
            return await casting.target_for(sitting, ref)
        except UnknownName as unknown:
            name = one_line(unknown.name)
            if is_gm(sitting) and 0 < len(name) <= limits.NAME and not mentioned(name):
                raise Fixable(
                    str(unknown), Fix(f"Add {name} as an NPC and {self.command}", AddNpc(name))
                ) from None
            raise


def _fighting_elsewhere(sitting: Sitting, combatant: Combatant) -> Refusal:
    # The down cannot join a fight, which is everyone else's way out of a channel that has vanished.
    stuck = combatant.down and combatant.owner == sitting.caller.user
    fixes = [Fix("Leave the other fight and do it here", leaving=combatant.character)] if stuck else []
    return Fixable(f"{combatant.name} is in a fight in another channel. Do this there.", *fixes)


async def patient(sitting: Sitting, ref: Ref | None, command: str, *, gm_only: bool = False) -> Subject:
    """The target of something that a GM, or else their own player, may do to them."""
    subject = await subject_for(sitting, ref, command, joins=True)
    combatant, caller = subject.combatant, sitting.caller
    outside = subject.character is not None
    if (gm_only or combatant.owner != caller.user) and not (outside and caller.is_server_gm):
        require_gm(sitting, f"use /{command}" if gm_only else "do that to anyone but their own character")
        if not is_gm_over(sitting, combatant):
            raise Refusal(
                "At an open table you are not your own character's GM. Ask another player, or use /set."
            )
    if subject.character and subject.character.seat:
        raise _fighting_elsewhere(sitting, combatant)
    return subject


class Heal(Action):
    called = "heal"
    target: str | None = None
    what: str = "serious"

    async def run(self, sitting: Sitting) -> None:
        encounter = sitting.table.encounter
        if fold(self.target or "") != "everyone" or (encounter and encounter.named("everyone")):
            subject = await patient(sitting, self.target, "wound")
            rulings.heal(subject.play, subject.combatant, self.what)
            subject.save(sitting)
            return
        players = [one for one in sitting.play.encounter.order() if not one.is_npc]
        require_gm(sitting, "heal everyone")
        if not players:
            raise Refusal("No player's character is in this fight. Name an NPC to heal it.")
        for one in players:
            rulings.heal(sitting.play, one, self.what)


class MakeMove(Action):
    """A button's move, good only while the game still offers it."""

    called = "button"
    actor: int
    round: int
    key: str
    target: int | None = None

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        actor = await casting.actor_for(sitting, self.actor, Manner.SEATED)
        play.by_gm = is_gm_over(sitting, actor)
        game = play.game
        offered = [*game.attacks(play, actor), *game.stunts(play, actor), *game.next_steps(play, actor)]
        move = next((move for move in offered if move.key == self.key), None)
        if move is None or self.round != play.encounter.round:
            raise Stale(
                "The fight has moved on since that button was made. Use the tracker, or /encounter show."
            )
        await Do(move.command, self.actor, self.target, move.options).run(sitting)
