"""Running the table: starting, ending, GMs, light, conditions and house rules."""

from typing import Any

from bot.refusal import Refusal
from bot.rules import house, roster, rulings
from bot.rules.events import GmChanged, HouseRuled, LightChanged, Started
from bot.rules.names import clean_name, clean_text, match, quoted, suggestion
from bot.rules.play import Play
from bot.rules.registry import GAMES, game_named
from bot.service import casting
from bot.service.action import Action, Fix, Fixable
from bot.service.authority import is_gm, is_gm_over, keeps_house, require_gm
from bot.service.caller import NOBODY
from bot.service.documents import AnyTable
from bot.service.sitting import Sitting


def _begin(sitting: Sitting, gms: list[int], title: str = "", contest: str = "") -> None:
    table = sitting.table
    table.encounter = table.game.encounter_type(id=table.new_id(), gms=gms, title=title, contest=contest)
    sitting.events.append(Started(table.game.title, title, open_table=not gms, contest=contest))


def open_table(sitting: Sitting) -> bool:
    """T2. Says whether there was no encounter before."""
    if sitting.table.encounter:
        return False
    _begin(sitting, [])
    return True


class Start(Action):
    called = "encounter start"
    rules: str | None = None
    title: str = ""
    contest: str | None = None

    async def run(self, sitting: Sitting) -> None:
        if encounter := sitting.table.encounter:
            claim = "" if encounter.gms else " /encounter gm makes you its GM."
            fixes = [Fix("End that fight and start this one", End())] if is_gm(sitting) else []
            raise Fixable(f"There is a fight here already. End it first, or use a thread.{claim}", *fixes)
        game = game_named(self.rules) if self.rules else sitting.table.game
        if self.contest is not None and not game.has_contests:
            raise Refusal(f"{game.title} does not use contest. Leave it out.")
        sitting.table.rules = game.key
        contest = "" if self.contest is None else clean_name(self.contest, "A contest's skill")
        _begin(sitting, [sitting.caller.user], clean_text(self.title, "A title"), contest)


class End(Action):
    called = "encounter end"

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        require_gm(sitting, "end it")
        close(sitting.table, play)


def close(table: AnyTable, play: Play[Any]) -> None:
    roster.end(play)
    table.ended, table.encounter = table.latest, None


class EndScene(Action):
    called = "encounter scene"

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        require_gm(sitting, "end the scene")
        roster.end_scene(play)
        # Its first turn is a new one, even if it was round 1 already.
        sitting.table.clocks, sitting.known_waits = {}, set()


class AddPlayer(Action):
    called = "encounter add"
    user: int

    async def run(self, sitting: Sitting) -> None:
        if sitting.play.encounter.gms and self.user != sitting.caller.user:
            require_gm(sitting, "bring in someone else")
        await casting.bring_in(sitting, self.user, in_passing=False)


class SetLight(Action):
    called = "encounter light"
    level: str

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        require_gm(sitting, "change the light")
        play.encounter.light = self.level
        play.tell(LightChanged(self.level))


class ToggleGm(Action):
    called = "encounter gm"
    user: int

    async def run(self, sitting: Sitting) -> None:
        play = sitting.play
        gms = play.encounter.gms
        if not sitting.caller.manages_channels:
            require_gm(sitting, "add or remove a GM")
        if self.user not in gms:
            gms[:] = [*(gm for gm in gms if gm != NOBODY), self.user]
        elif len(gms) > 1:
            gms.remove(self.user)
        else:
            raise Refusal("That is this fight's only GM. Add another first, or end the fight.")
        play.tell(GmChanged(self.user, self.user in gms))


class SetCondition(Action):
    called = "condition"
    target: str
    name: str
    mod: int = 0
    rounds: int | None = None

    async def run(self, sitting: Sitting) -> None:
        target = await casting.target_for(sitting, self.target)
        require_gm(sitting, "give conditions")
        if not is_gm_over(sitting, target):
            raise Refusal("At an open table you are not your own character's GM. Ask another player.")
        rulings.set_condition(sitting.play, target, self.name, self.mod, self.rounds)


def house_rules(table: AnyTable) -> dict[str, house.HouseRule]:
    """Between fights the next game is not known yet, so every game's rules are on offer."""
    games = [table.game] if table.encounter else [table.game, *GAMES.values()]
    return {
        rule.name: rule for rule in (*house.SHARED, *(rule for game in games for rule in game.house_rules))
    }


def house_rule(table: AnyTable, text: str) -> house.HouseRule:
    rules = house_rules(table)
    if rule := match("_".join(text.split()), rules):
        return rule
    way_out = suggestion(text, rules, "/encounter house lists them.")
    raise Refusal(f"{table.game.title} has no house rule {quoted(text)}. {way_out}")


class SetHouseRule(Action):
    called = "encounter house"
    rule: str
    value: str

    async def run(self, sitting: Sitting) -> None:
        table = sitting.table
        if not keeps_house(sitting):
            require_gm(sitting, "change house rules")
        rule = house_rule(table, self.rule)
        value = rule.read(self.value)
        if value == rule.default:
            table.house.pop(rule.name, None)
        else:
            table.house[rule.name] = value
        if rule is house.TIMEOUT:
            table.clocks = {}
        sitting.events.append(HouseRuled(rule.name, rule.spell(value)))
