"""Whose fault a failure is: the statement's, or the database's."""

import sqlite3

from sqlalchemy import exc

FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError)

# SQLSTATEs: lost connection, read-only standby, login, no such database, out of resources, locked,
# shutting down, and I/O.
_OUTAGES = ("08", "25006", "28", "3D", "53", "55P03", "57", "58")


class Unavailable(Exception):
    """The database cannot be used just now: it is full, locked or unreachable."""


class InDoubt(Unavailable):
    """It failed in the very act of committing, so the change may have been saved, whole, or not at all."""


def reason(error: BaseException) -> str:
    """For the log: the driver's words, without the statement."""
    cause = getattr(error, "orig", error)
    return str(cause) or type(cause).__name__


def is_disconnect(error: BaseException) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "connection_invalidated", False)


def is_outage(error: BaseException) -> bool:
    """Whether any other statement would have failed too."""
    if not isinstance(error, exc.DBAPIError):
        return isinstance(error, FAILURES)
    if isinstance(error.orig, sqlite3.OperationalError):
        return getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
    return is_disconnect(error) or str(getattr(error.orig, "sqlstate", "")).startswith(_OUTAGES)


def leaves_doubt(error: BaseException) -> bool:
    """Whether a COMMIT that failed like this may have taken effect all the same."""
    code = getattr(getattr(error, "orig", None), "sqlite_errorcode", None)
    return isinstance(error, OSError) or is_disconnect(error) or code == sqlite3.SQLITE_IOERR_FSYNC
