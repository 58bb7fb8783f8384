"""`/odds`: of a roll, of an attack, or of the whole fight."""

from discord import Interaction, app_commands

from bot.cards.odds import odds_cards
from bot.chat.visit import Visit
from bot.cogs.base import Form, form, given
from bot.cogs.choices import Attribute, Cover, Powder, Range, Stance, Sweep, Visibility
from bot.odds.attack import attack_odds
from bot.odds.dice import dice_odds, read_question
from bot.odds.fight import fight_odds
from bot.refusal import Refusal
from bot.rules.game import Options
from bot.rules.names import listed
from bot.service import forecasts, macros


class Odds(Form):
    @app_commands.command(description="The chances of a roll, of your next attack, or (GM) of the fight")
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @form(
        dice="Any roll, and perhaps a total to reach: 2d6+8 >= 15",
        target="Whom you would attack or shoot",
        fight="GM only: play the whole fight out many times",
        public="Show the answer to the channel",
        sweep="Pyrates: a Sweeping Blow at all your opponents",
        shoot="Pyrates: a shot, not a melee attack",
        range="A shot's range; short by default",
        cover="What a shot's target is behind",
        visibility="For a shot; by default it follows the scene's light",
        under_fire="Whether you are being shot at as you shoot",
        unaware="A shot's target has not seen you, and gets no defence",
        powder="Damp or wet powder may misfire",
        difficulty="For a shot, in place of the usual 15",
    )
    async def odds(
        self,
        interaction: Interaction,
        dice: str | None = None,
        target: str | None = None,
        fight: bool = False,
        public: bool = False,
        actor: str | None = None,
        skill: str | None = None,
        mod: int | None = None,
        stance: Stance | None = None,
        spread: int | None = None,
        attribute: Attribute | None = None,
        weapon: str | None = None,
        sweep: Sweep | None = None,
        shoot: bool | None = None,
        range: Range | None = None,
        cover: Cover | None = None,
        visibility: Visibility | None = None,
        under_fire: bool | None = None,
        unaware: bool | None = None,
        powder: Powder | None = None,
        difficulty: int | None = None,
    ) -> None:
        options = given(skill=skill, mod=mod, stance=stance, spread=spread, attribute=attribute)
        options |= given(weapon=weapon, sweep=sweep, range=range, cover=cover, visibility=visibility)
        options |= given(under_fire=under_fire, unaware=unaware, powder=powder, difficulty=difficulty)
        async with self.desk.visit(interaction, private=not public) as visit:
            if len(given(dice=dice, target=target, fight=fight or None)) != 1:
                raise Refusal("Ask about one thing: dice (such as 2d6+8 >= 15), target, or fight.")
            if dice is None and not visit.caller.guild:
                raise Refusal("Fights are played on servers. Here I can give the odds of dice.")
            if target is not None:
                await _attack(visit, actor, target, shoot, options, public=public)
            elif stray := given(**{"as": actor}, shoot=shoot) | options:
                raise Refusal(f"Only odds with a target use {listed(stray)}. Name one, or leave that out.")
            elif dice is not None:
                await _dice(visit, dice, public=public)
            else:
                await _fight(visit, public=public)


async def _dice(visit: Visit, dice: str, *, public: bool) -> None:
    rolls = read_question(dice, await macros.saved(visit.desk.service, visit.caller))
    await visit.send(*odds_cards(await visit.desk.pool.run(dice_odds, rolls), public=public))


async def _attack(
    visit: Visit, actor: str | None, target: str, shoot: bool | None, options: Options, *, public: bool
) -> None:
    attempt, notes, secret = await forecasts.about_attack(await visit.look(), actor, target, shoot, options)
    odds = await visit.desk.pool.run(attack_odds, attempt)
    await visit.send(*odds_cards(odds, notes, public=public, secret=secret))


async def _fight(visit: Visit, *, public: bool) -> None:
    scene, secret = forecasts.about_fight(await visit.look())
    await visit.send(*odds_cards(await visit.desk.pool.run(fight_odds, scene), public=public, secret=secret))
