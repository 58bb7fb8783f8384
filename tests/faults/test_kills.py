"""The process dies without warning."""

from tests.faults import kills
from tests.faults.fights import MEG, accepted, attack, checks, on_both, start


@on_both
async def test_kills_under_load_lose_nothing_answered_and_half_apply_nothing(database_url, tmp_path):
    tally = await kills.run(3, tmp_path, database_url, seed=0)
    assert tally["kills"] == 3 and tally["answered"] >= 3 * kills.LANES


async def test_a_button_from_before_a_kill_still_works(discord, bot, launch):
    await start(discord)
    prompt = await accepted(attack(discord))
    await bot.kill()
    async with launch() as again:
        await again.ready()
        await accepted(discord.press(prompt.message, "Damage", user=MEG))
        assert await checks(discord) > 0
