"""Chandelier on a disk where no commit finishes while the file `stalled` exists."""

import sqlite3
import sys
import time
from functools import partial
from pathlib import Path

from bot import cli


class Stalling(sqlite3.Connection):
    def commit(self):
        # On the calling thread, as a slow fsync would be.
        while Path("stalled").exists():
            time.sleep(0.02)
        super().commit()


if __name__ == "__main__":
    sqlite3.connect = sqlite3.dbapi2.connect = partial(sqlite3.connect, factory=Stalling)
    cli.main(sys.argv[1:])
