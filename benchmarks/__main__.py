"""python -m benchmarks [--runs N] [NAME ...]: prints a Markdown table."""

import argparse
import asyncio
import compileall
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import busy, postgres, steady
from benchmarks.commits import commits
from benchmarks.dice import dice
from benchmarks.footprint import footprint
from benchmarks.growth import crowd, growth

ROOT = Path(__file__).parents[1]
ALL = {one.__name__: one for one in (busy, postgres, steady, commits, dice, footprint, growth, crowd)}


async def run(names: list[str], runs: int) -> None:
    print("| work | Chandelier | baseline | ratio | target |\n|---|---|---|---|---|")
    for name in names:
        # Not the system's temporary folder: that may be in memory, where a commit costs nothing.
        with TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
            async for row in ALL[name](Path(folder), runs):
                print(row, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(ALL)}; by default all")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - ALL.keys():
        parser.error(f"no benchmark called {', '.join(unknown)}")
    for code in (ROOT / "bot", sysconfig.get_path("purelib")):
        compileall.compile_dir(code, quiet=2)  # or start-up would be a measure of the compiler
    asyncio.run(run(arguments.names or list(ALL), arguments.runs))


main()
