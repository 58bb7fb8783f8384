import json
import logging
import re
import subprocess
import sys

import pytest

from bot.ops import logs
from bot.settings import Settings

SETTINGS = Settings(token="MTIz.bot-secret.abc", database_url="postgresql://me:db%2Fsecret@host/name")


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "{'Authorization': 'Bot MTIz.bot-secret.abc'}",
        "password db/secret, or db%2Fsecret",
        "postgresql://other:secret@with@elsewhere/name",
        "postgresql://elsewhere/name?user=me&password=secret",
        "POST https://discord.com/api/v10/interactions/1/secret/callback",
        "URL('https://discord.com/api/v10/webhooks/1/secret?wait=1')",
        """{'token': 'secret'} {"token":"secret"}""",
        "bucket 1+aW50ZXJhY3Rpb246secret",
    ],
)
def test_no_secret_reaches_a_message_or_a_traceback(text, as_json):
    error = ValueError(text)
    error.__cause__ = OSError(text)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "Failed: %s", (text,), (ValueError, error, None))
    line = logs.Formatter(logs.scrubber(SETTINGS), as_json=as_json).format(record)
    assert "secret" not in line and line.count(logs.HIDDEN) >= 3
    if as_json:
        assert set(json.loads(line)) == {"time", "level", "logger", "message", "traceback"}


def test_a_short_password_leaves_other_words_whole():
    assert logs.Scrubber(["at"])("database at") == "database [hidden]"


def test_what_python_itself_prints_is_scrubbed_too():
    code = """
import logging, threading, warnings
from bot.ops import logs
from bot.settings import Settings
settings = Settings(token="bot-" + "secret")
logs.configure(settings, logs.scrubber(settings))
def fail(*_): raise ValueError(settings.token)
logging.error("a wrong format %d", settings.token)
warnings.warn(settings.token)
thread = threading.Thread(target=fail); thread.start(); thread.join()
type("Doomed", (), {"__del__": fail})()
fail()
"""
    log = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "bot-secret" not in log and "a wrong format" in log
    assert log.count("ValueError: [hidden]") == 3


@pytest.mark.logs_errors
async def test_an_unexpected_error_has_an_id_that_is_in_the_log(table, caplog, monkeypatch):
    async def broken(*_):
        raise RuntimeError("the rope snapped")

    await table.do("gm", "/encounter start")
    with monkeypatch.context() as patch:
        patch.setattr(table.bot.desk.service, "perform", broken)
        reply = await table.refused("gm", "/npc add name:Guard")
    (reference,) = re.findall(r"error ([0-9a-f]{8})", reply.text)
    (record,) = [record for record in caplog.records if reference in record.getMessage()]
    assert str(record.exc_info[1]) == "the rope snapped" and "rope" not in reply
    await table.do("gm", "/npc add name:Guard")
