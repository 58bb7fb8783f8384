"""A real process, pointed at the stand-in."""

import asyncio
import inspect
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.standin.exchange import PATIENCE

LAUNCHER = Path(__file__).with_name("launch.py")


async def until(condition, seconds=PATIENCE):
    """Poll a plain or async function until it gives something true, and return that."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.02)


class Process:
    def __init__(self, standin, argv, cwd, env, script):
        self._standin, self._cwd = standin, cwd
        self._argv = [str(standin.port), str(script or "-"), *map(str, argv)]
        # A proxy would take loopback requests off this machine.
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self._env = inherited | {"PYTHONUNBUFFERED": "1"} | env
        self._output = bytearray()

    async def __aenter__(self):
        self._older = {session.id for session in self._standin.gateway.sessions.values()}
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", LAUNCHER, *self._argv),
            cwd=self._cwd,
            env=self._env,
            stdin=asyncio.subprocess.DEVNULL,
            # A pipe, not a file, so that the log still arrives when the disk is full.
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self.pid = self._child.pid
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, kind, *_):
        await self.kill()
        if kind:
            print(self.log)

    async def _read(self):
        while chunk := await self._child.stdout.read(2**16):
            self._output += chunk

    @property
    def log(self):
        """Standard output and error so far."""
        return self._output.decode(errors="replace")

    @property
    def returncode(self):
        return self._child.returncode

    async def ready(self, shards=(0,)):
        """Wait until it has logged in on these shards, and so can be sent commands."""

        def logged_in():
            assert self.returncode is None, f"it exited with {self.returncode}:\n{self.log}"
            sessions = self._standin.gateway.sessions
            return all(shard in sessions and sessions[shard].id not in self._older for shard in shards)

        await until(logged_in)
        return self

    async def wait(self):
        """Returns its exit status, once `log` is complete."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reader)
            return await self._child.wait()

    async def stop(self):
        self._child.terminate()
        return await self.wait()

    async def kill(self):
        """kill -9, with any children of its own."""
        if self.returncode is None or not self._reader.done():
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        return await self.wait()
