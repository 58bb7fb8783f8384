"""The way in: one command at a time per channel, committed before it is answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.refusal import Refusal
from bot.rules.events import Automated
from bot.rules.house import HINTS
from bot.rules.play import Die
from bot.rules.state import Prompt
from bot.service import salvage
from bot.service.action import Action
from bot.service.caller import Caller
from bot.service.characters import SeatedElsewhere
from bot.service.documents import Damaged
from bot.service.encounters import End
from bot.service.outcome import Outcome
from bot.service.sitting import Sitting
from bot.service.turns import AnswerAutomatically, PlayAutomatically
from bot.storage.failures import Unavailable
from bot.storage.store import Store
from bot.storage.writer import Conflict

log = logging.getLogger(__name__)

TRIES = 5

Chances = dict[str, float]
Solver = Callable[[Callable[[], Chances]], Awaitable[Chances]]
"""Runs a heavy sum away from the event loop."""


class Service:
    def __init__(self, store: Store, die: Die, solver: Solver) -> None:
        self.store, self.die, self._solver = store, die, solver
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def look(self, caller: Caller) -> Sitting:
        """A copy to read, or to try things on. Nothing done to it is kept."""
        return await Sitting.open(self.store, self.die, caller)

    async def perform(self, caller: Caller, *actions: Action) -> Outcome:
        """Do these as one step, and then whatever automatic NPCs do about it."""
        try:
            outcome = await self._step(caller, actions)
        except SeatedElsewhere as seated:
            outcome = await self._step(replace(caller, channel=seated.channel, parent=None), actions)
        if outcome.is_a_step:
            outcome = await self._answer_for_npcs(outcome)
        await self.add_hints(outcome)
        return outcome

    async def play_npcs(self, caller: Caller, this_round: int) -> Outcome:
        """Automatic turns, until a person must answer, none is left, or the round ends."""
        outcome = await self.perform(caller, PlayAutomatically(this_round))
        while outcome.play and all(one.id in outcome.known_prompts for one in outcome.play.encounter.prompts):
            try:
                outcome = outcome.then(await self.perform(caller, PlayAutomatically(this_round)))
            except (Refusal, Unavailable):
                break
        return outcome

    async def add_hints(self, outcome: Outcome) -> None:
        play = outcome.play
        for prompt in play.encounter.prompts if play and play.rule(HINTS) else ():
            if prompt.id not in outcome.known_prompts and (chances := await self._chances(outcome, prompt)):
                outcome.hints[prompt.id] = chances

    async def _step(self, caller: Caller, actions: tuple[Action, ...]) -> Outcome:
        async with self._locks.setdefault(caller.channel, asyncio.Lock()):
            for _ in range(TRIES):
                try:
                    return await (await self._prepare(caller, actions)).commit(actions[-1].label)
                except Conflict:
                    continue
        raise Refusal("Someone else changed that at the same moment. Nothing was changed: try again.")

    async def _prepare(self, caller: Caller, actions: tuple[Action, ...]) -> Sitting:
        try:
            sitting = await self.look(caller)
            for action in actions:
                await action.run(sitting)
            return sitting
        except Damaged:
            if not isinstance(actions[0], End | salvage.Abandon):
                raise
        except (Refusal, Unavailable):
            raise
        except Exception:
            # Damage that no check foresaw must not leave a fight that nobody can end.
            if len(actions) > 1 or not isinstance(actions[0], End | salvage.Abandon):
                raise
            log.exception("The fight in channel %s cannot be ended in the usual way", caller.channel)
        return await salvage.clear_damaged(self.store, self.die, caller)

    async def _answer_for_npcs(self, outcome: Outcome) -> Outcome:
        """Each answer is a step of its own. One that was undone is left to the GM, and not given again."""
        automated = {event.who.id for event in outcome.events if isinstance(event, Automated)}
        while play := outcome.play:
            owed = (
                (prompt, one)
                for prompt in play.encounter.prompts
                for one in prompt.waiting
                if play.encounter[one].auto and (prompt.id not in outcome.known_prompts or one in automated)
            )
            prompt, npc = next(owed, (None, 0))
            if prompt is None:
                break
            chances = await self._chances(outcome, prompt)
            best = max(chances, key=chances.__getitem__) if chances else None
            try:
                answer = await self._step(outcome.caller, (AnswerAutomatically(prompt.id, npc, best),))
            except (Refusal, Unavailable):
                break  # what was committed must still be told; the prompt gets its buttons
            outcome = outcome.then(answer)
        return outcome

    async def _chances(self, outcome: Outcome, prompt: Prompt) -> Chances | None:
        puzzle = prompt.puzzle(outcome.play) if outcome.play else None
        try:
            return await self._solver(puzzle) if puzzle else None
        except Refusal:
            return None
