"""Play by post: a reminder at half time, then the default answer or a pass."""

from bot.refusal import Refusal
from bot.rules import turns
from bot.rules.events import Reminded, TimedOut
from bot.service.action import Action
from bot.service.documents import Clock
from bot.service.sitting import Sitting
from bot.service.waits import half_time, waits_in


class Tick(Action):
    """Deal with the first wait whose clock has run out."""

    called = "timeout"

    async def run(self, sitting: Sitting) -> None:
        table, play, now = sitting.table, sitting.play, sitting.caller.now
        for wait in waits_in(play.encounter):
            clock = table.clocks.get(wait.key)
            if clock is None or clock.due > now:
                continue
            if not clock.reminded:
                # Counted from now, so that nobody loses a turn unwarned after the bot has been down.
                table.clocks[wait.key] = Clock(now + half_time(table), reminded=True)
                sitting.is_a_step = False
                sitting.known_waits.remove(wait.key)
                sitting.known_prompts.discard(wait.prompt.id if wait.prompt else 0)
                play.tell(Reminded(wait.combatant.who))
                return
            table.timeouts_in_a_row += 1
            play.tell(TimedOut(wait.combatant.who))
            if wait.prompt:
                turns.answer_by_default(play, wait.prompt, wait.combatant)
            else:
                turns.pass_turn(play, wait.combatant)
            return
        raise Refusal("Nothing is due.")
