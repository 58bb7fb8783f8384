import os
import socket
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.cli import main
from bot.ops import logs
from tests.standin import StandIn


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in an empty folder. For those that never go online."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logs, "configure", lambda *_: None)
    monkeypatch.setattr("discord.http.HTTPClient.static_login", lambda *_: pytest.fail("it went online"))

    def run(*argv, **env):
        status = 0
        with patch.dict(os.environ, env):
            try:
                main([*map(str, argv)])
            except SystemExit as stopped:
                status = stopped.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out.strip(), err=err.strip())

    return run


@pytest.fixture
def ok(cli):
    def run(*argv, **env):
        result = cli(*argv, **env)
        assert result.status == 0, result
        return result.out

    return run


@pytest.fixture
def refused(cli):
    def run(*argv, **env):
        result = cli(*argv, **env)
        assert result.status == 1 and len(result.err.splitlines()) == 1, result
        return result.err

    return run


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def finish(discord, tmp_path):
    """Runs a real process to its end, against the stand-in."""

    async def run(*argv, **env):
        async with discord.launch(*argv, cwd=tmp_path, env=env) as process:
            return await process.wait(), process.log

    return run


@pytest.fixture
def closed_port():
    """Ours, but with nothing listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]
