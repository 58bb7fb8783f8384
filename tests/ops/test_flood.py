from bot.chat import flood
from tests.harness import open_table


async def test_a_flood_is_told_to_slow_down_for_the_rest_of_the_minute(database_url, monkeypatch):
    monkeypatch.setenv("FLOOD_LIMIT", "2")
    monkeypatch.setattr(flood, "now", lambda: 1000)
    async with open_table(database_url) as table:
        await table.do("gm", "/encounter start")
        await table.do("gm", "/npc add name:Duke")
        monkeypatch.setattr(flood, "now", lambda: 1045)
        reply = await table.refused("gm", "/npc add name:Cook")
        assert "Slow down: the limit is 2 commands and presses a minute. Try again in 15 s." in reply
        assert "Slow down" in await table.refused("gm", "press Engage")
        assert await table.suggestions("gm", "npc remove", "name")
        await table.do("meg", "/encounter show")
        monkeypatch.setattr(flood, "now", lambda: 1060)
        await table.do("gm", "/npc add name:Cook")


def test_zero_turns_it_off():
    unlimited = flood.Flood(0)
    assert not any(unlimited.check(7) for _ in range(1000))
