"""Commands about whose turn it is, and answering prompts (T4-T7)."""

from bot.refusal import Refusal
from bot.rules import autopilot, roster, turns
from bot.rules.game import Manner
from bot.rules.names import listed
from bot.rules.state import Combatant, Prompt
from bot.service import casting
from bot.service.action import Action, Ref, Stale
from bot.service.authority import controls, is_gm_over, is_named_gm, require_gm
from bot.service.encounters import open_table
from bot.service.sitting import Sitting


class Target(Action):
    called = "target"
    target: Ref | None = None
    actor: Ref | None = None

    async def run(self, sitting: Sitting) -> None:
        actor = await casting.actor_for(sitting, self.actor, Manner.JOINING)
        target = None if self.target is None else await casting.target_for(sitting, self.target)
        roster.retarget(sitting.play, actor, target)


class RollInitiative(Action):
    called = "initiative"
    actor: str | None = None
    skill: str | None = None
    mod: int | None = None
    reason: str = ""
    recheck: bool = False
    opens: bool = True
    """False for a button, which may be left over from a fight that has ended."""

    async def run(self, sitting: Sitting) -> None:
        if self.opens:
            open_table(sitting)
        turns.roll_initiative(sitting.play, await self._rollers(sitting), self.skill, self.mod, self.reason)

    async def _rollers(self, sitting: Sitting) -> list[Combatant]:
        if self.recheck:
            require_gm(sitting, "call for a recheck")
        if self.actor is None and (self.recheck or is_named_gm(sitting)):
            standing = sitting.play.encounter.standing()
            if not standing:
                raise Refusal("Nobody is standing to roll. Add someone with /npc add or /encounter add.")
            rollers = [one for one in standing if self.recheck or one.initiative is None]
            if not rollers:
                raise Refusal("Everyone standing has rolled. Roll them all again with recheck:True.")
            return rollers
        actor = await casting.actor_for(sitting, self.actor, Manner.JOINING)
        if actor.initiative and not is_gm_over(sitting, actor):
            raise Refusal(
                f"{actor.name} has rolled already ({actor.initiative.total}). A GM can call a recheck."
            )
        return [actor]


class Next(Action):
    called = "next"
    actor: Ref | None = None
    round: bool = False
    seen: tuple[int, int] | None = None
    """The round and turn that a button showed."""

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        if self.round:
            require_gm(sitting, "force the next round")
            if self.actor is not None:
                raise Refusal("round moves everyone on, so leave as out.")
            turns.force_round(play)
            return
        passer = await self._passer(sitting)
        if self.seen:
            seen_round, seen_turn = self.seen
            if seen_round != play.encounter.round or not (
                passer.id == seen_turn or self._is_own(sitting, passer)
            ):
                raise Refusal("That turn is already over. The tracker shows whose it is now.")
        turns.pass_turn(play, passer)

    def _is_own(self, sitting: Sitting, passer: Combatant) -> bool:
        return passer.owner == sitting.caller.user and not is_named_gm(sitting)

    async def _passer(self, sitting: Sitting) -> Combatant:
        play = sitting.play
        if self.actor is None:
            turn = play.encounter.turn()
            ready = [one for one in play.could_act() if one.owner == sitting.caller.user]
            if is_named_gm(sitting) and turn is None:
                raise Refusal("Nobody is left to act. Answer the open prompts, or use round:True.")
            if turn and controls(sitting, turn) and (is_named_gm(sitting) or turn in ready or not ready):
                return turn
            if len(ready) == 1:
                return ready[0]
        return await casting.actor_for(sitting, self.actor, Manner.SEATED)


def open_prompt(sitting: Sitting, prompt_id: int) -> Prompt:
    encounter = sitting.table.encounter
    prompt = next((one for one in encounter.prompts if one.id == prompt_id), None) if encounter else None
    if prompt is None:
        why = "It was answered, lapsed or was undone." if encounter else "That fight is over."
        raise Stale(f"That choice is no longer open. {why} /encounter show gives the state of things.")
    found: Prompt = prompt
    return found


class Answer(Action):
    called = "answer"
    prompt: int
    key: str

    async def run(self, sitting: Sitting) -> None:
        prompt = open_prompt(sitting, self.prompt)
        encounter = sitting.play.encounter
        waiting = encounter.in_order(prompt.waiting)
        answerer = casting.who_answers(sitting, waiting, for_others=True)
        if answerer is None:
            raise Refusal(f"That is for {listed(one.name for one in waiting)} to answer, not you.")
        turns.answer(sitting.play, prompt, answerer, self.key)


class AnswerAutomatically(Action):
    called = "autopilot"
    prompt: int
    actor: int
    key: str | None = None

    async def run(self, sitting: Sitting) -> None:
        prompt, play = open_prompt(sitting, self.prompt), sitting.play
        npc = play.encounter[self.actor]
        if npc.id not in prompt.waiting:
            raise Stale(f"{npc.name} has answered already.")
        turns.answer(play, prompt, npc, self.key or prompt.by_rule(play, npc))


class PlayAutomatically(Action):
    """One action of the first automatic NPC who can act."""

    called = "autopilot"
    round: int

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        require_gm(sitting, "play the automatic NPCs")
        ready = [one for one in play.could_act() if one.auto and self.round == play.encounter.round]
        npc = next((one for one in ready if not autopilot.must_wait(play, one)), None)
        if npc is None:
            if waiting := play.encounter.waiting():
                raise Refusal(
                    f"Waiting for {listed(one.name for one in waiting)} to answer. Press it after that."
                )
            raise Refusal("No automatic NPC has a turn to take just now. /npc auto makes one automatic.")
        play.by_gm = True
        autopilot.take_turn(play, npc)
