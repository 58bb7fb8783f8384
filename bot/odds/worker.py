"""The child process of `pool`: reads one pickled job, does it within its limits, writes the answer."""

import contextlib
import math
import os
import pickle
import sys
import traceback

from bot.refusal import Refusal

NICENESS = 10


def main() -> None:
    _limit(float(sys.argv[1]), int(sys.argv[2]))
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr  # a job's stray print must not corrupt its answer
    try:
        function, args = pickle.load(sys.stdin.buffer)
        answer = pickle.dumps(("done", function(*args)))
    except Refusal as refusal:
        answer = pickle.dumps(("refused", str(refusal)))
    except MemoryError:
        answer = _OUT_OF_MEMORY
    except Exception:
        answer = pickle.dumps(("failed", traceback.format_exc()))
    answers.write(answer)
    answers.flush()


_OUT_OF_MEMORY = pickle.dumps(("heavy", None))  # made while there is still memory to make it


def _limit(seconds: float, memory: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(NICENESS)
    # The pool keeps the time; the CPU limit ends a job whose bot has been killed.
    for kind, most in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_CPU, math.ceil(seconds) + 1),
        (resource.RLIMIT_CORE, 0),
    ):
        with contextlib.suppress(ValueError, OSError):  # the host's own limit is lower, or it has none
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main()
