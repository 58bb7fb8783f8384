"""The demo's tables are served on loopback, ready to play."""

import aiohttp
import pytest

from bot.demo import open_table
from bot.demo.tables import BOARDING, TAVERN


@pytest.mark.parametrize(
    ("demo", "foes"),
    [(TAVERN, ["Duke", "Guards"]), (BOARDING, ["Navy Captain", "Marine 2"])],
    ids=["fudge", "pyrates"],
)
async def test_a_table_opens_with_its_fight_set_up(tmp_path, demo, foes):
    async with open_table(demo, tmp_path, None) as preview:
        assert preview.url.startswith("http://127.0.0.1:")
        assert [viewer.name for viewer in preview.viewers] == [*demo.players, "GM"]
        shown = preview.channel.last_message.embeds[0].description
        assert all(f"**{name}** (" in shown for name in [*demo.players, *foes])
        async with aiohttp.ClientSession() as session, session.get(preview.url) as page:
            assert "Viewing as" in await page.text()
