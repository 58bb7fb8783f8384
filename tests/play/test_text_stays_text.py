"""Names and descriptions full of Markdown, mentions and emoji."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.markup import escape
from bot.rules.registry import GAMES
from tests.harness import text_of

NAMES = [
    "**Bold** _Bess_ ~~x~~ `y`",
    "@everyone <@&1> <#2> <:ship:3>",
    "[a](https://b.example) ||s|| 🏴‍☠️",
    "# > \\",
]
MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")


def as_read(text):
    """What a reader sees, with nothing but the bot's own bold and quotes taken as formatting."""
    page = re.sub(r"</?(p|strong|blockquote)>", "", MARKDOWN.render(text))
    return html.unescape(page).replace("\u200b", "")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text("ab1. *_~`|[]()<>@#:/\\-+!&", min_size=1, max_size=20).map(lambda text: " ".join(text.split()))
)
def test_escaped_text_reads_as_it_was_typed(text):
    assert as_read(escape(text)).strip() == text


@pytest.mark.parametrize("game", GAMES)
async def test_names_stay_text_everywhere_and_ping_nobody(table, game):
    table.dice.seed(7)
    victim = table.person("jack").mention
    await table.do("gm", f"/encounter start rules:{game}", title=NAMES[0])
    for name in [*NAMES, victim]:
        assert name in as_read((await table.do("gm", "/npc add", name=name)).text)
    for name in NAMES:
        await table.do("gm", "/condition mod:1", target=name, name=name)
        stunt = await table.do("gm", "/stunt", description=name, **{"as": name})
        assert as_read(stunt.text).count(name) >= 2
        await table.do("gm", "/next round:true")
        attack = await table.do("gm", "/attack", target=victim, **{"as": name})
        assert name in as_read(attack.text) and victim in as_read(attack.text)
        await table.do("gm", "/next round:true")
        await table.do("gm", "/heal what:all", target=victim)
        await table.do("gm", "/heal what:all", target=name)
        assert name in as_read((await table.refused("gm", "/npc add", name=name)).text)
    assert all(name in as_read(text_of(table.tracker)) for name in NAMES)
    log = (await (await table.do("gm", "/encounter log")).file()).decode()
    assert all(name in as_read(log) for name in NAMES)

    for message in table.public():
        assert not (message.mentions or message.mention_everyone or message.role_mentions)
        assert not re.search(r"(?<!\\)<[@#:]|@everyone", text_of(message))
