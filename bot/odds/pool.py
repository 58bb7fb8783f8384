"""Runs heavy sums in subprocesses, so that commands keep their speed.

Each job has a process of its own: nothing idles, leaks or carries over, and a job is stopped by killing it.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple, cast

from bot.refusal import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Named one by one, so that a secret added to the bot's settings later stays out too.
_INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_KILLED = -9  # by the kernel, for CPU time or memory
_BUSY = "I'm busy working out other odds. Try again in a few seconds."
_CLOSED = "I'm shutting down. Ask again when I'm back."


class JobFailed(Exception):
    """A bug in a job. The message holds the child's traceback."""


class Pool:
    """At most `workers` jobs run and `queue` wait. Each has `seconds` from its start, and `megabytes`."""

    def __init__(
        self, *, workers: int = 2, queue: int = 4, seconds: float = 20, megabytes: int = 512
    ) -> None:
        self._room = workers + queue
        self._seconds = seconds
        self._megabytes = megabytes
        # Threads wait on the children: starting a process would otherwise block the event loop.
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="odds")
        self._jobs: set[_Job] = set()
        self._closed = False

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Call a module-level function in a subprocess. Its arguments and result must pickle.

        Raises `Refusal` if the job does, if it is too heavy, or if the pool is full.
        """
        if self._closed or len(self._jobs) >= self._room:
            raise Refusal(_CLOSED if self._closed else _BUSY)
        job = _Job(pickle.dumps((function, args)), self._seconds, self._megabytes)
        self._jobs.add(job)
        try:
            outcome, value = await asyncio.get_running_loop().run_in_executor(self._threads, job.run)
        finally:
            job.stop()
            self._jobs.discard(job)
        if outcome == "done":
            return cast(T, value)
        if outcome == "failed":
            raise JobFailed(value)
        if outcome == "refused":
            raise Refusal(value)
        limit = f"{self._seconds:g} seconds and {self._megabytes} MB"
        raise Refusal(_CLOSED if self._closed else f"That is too heavy to work out in {limit}. Try less.")

    async def close(self) -> None:
        """Stop every job, whose callers get a refusal, and wait until the processes are gone."""
        self._closed = True
        for job in self._jobs:
            job.stop()
        if self._jobs:
            await asyncio.to_thread(self._threads.shutdown)
        else:
            self._threads.shutdown()


class _Job:
    def __init__(self, request: bytes, seconds: float, megabytes: int) -> None:
        self._request = request
        self._seconds = seconds
        self._command = [sys.executable, "-P", "-m", "bot.odds.worker", str(seconds), str(megabytes << 20)]
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = threading.Event()

    def run(self) -> tuple[str, object]:
        if self._stopped.is_set():
            return "stopped", None
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        pipe = subprocess.PIPE
        # Its own group, out of Ctrl-C's reach; not its own session, where Linux may disregard its niceness.
        with subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, process_group=0
        ) as process:
            self._process = process
            if self._stopped.is_set():  # while the process was starting
                process.kill()
            try:
                answer, errors = process.communicate(self._request, self._seconds)
            except subprocess.TimeoutExpired:
                process.kill()
                return "heavy", None
        if self._stopped.is_set() or process.returncode == _KILLED:
            return "stopped", None
        if process.returncode:
            return "failed", f"The worker exited with {process.returncode}: {errors.decode(errors='replace')}"
        return cast(tuple[str, object], pickle.loads(answer))

    def stop(self) -> None:
        self._stopped.set()
        if self._process:
            self._process.kill()
