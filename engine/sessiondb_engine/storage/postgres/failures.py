"""Turns what PostgreSQL, libpq or a pooler says into an error that names the next step."""

import os

import psycopg
from psycopg import errors

from sessiondb_engine.errors import Error, FailedPrecondition, LimitExceeded, Unavailable

from ..database_url import DatabaseUrl

_CHECK_LOGIN = "Check the URL, the password and the role's privileges."
_TOO_MANY = "Raise max_connections, or connect through a pooler."
# libpq gives no code for a refused login. These are the words of the refusals that will not pass,
# and what to do about each.
_LASTING = {
    "unsupported startup parameter": (
        "A pooler takes no `options`. Remove them from the URL and from PGOPTIONS, and name a "
        "schema with ?schema=NAME."
    ),
    "no such database": "Check the database's name, and that the pooler lists it.",
    "no such user": "Check the role's name, and that the pooler lists it.",
    "root certificate file": "Name the file of the database's authority with ?sslrootcert=FILE.",
    "authentication failed": _CHECK_LOGIN,
    "no password supplied": _CHECK_LOGIN,
    "does not exist": _CHECK_LOGIN,
    "pg_hba.conf": _CHECK_LOGIN,
    "permission denied": _CHECK_LOGIN,
    "not permitted to log in": _CHECK_LOGIN,
    "invalid ": _CHECK_LOGIN,
}
# Likewise for failures that may pass. PgBouncer gives them all one code.
_PASSING = {
    "max_client_conn": "The pooler has all the clients that it allows. Raise that limit.",
    "query_wait_timeout": (
        "The pooler had no connection to the database free. Check that PostgreSQL is running, or "
        "raise the pool's size."
    ),
    "too many clients": _TOO_MANY,
    "connection slots": _TOO_MANY,
    "too many connections": "Raise its CONNECTION LIMIT, or connect through a pooler.",
    "session is read-only": (
        "It is a standby, or was made read-only. Name the primary, or connect with read_only=True."
    ),
    "does not support SSL": "Turn on TLS in the database or its pooler, or change sslmode.",
    "certificate": "Check sslrootcert, and that the server's certificate names the URL's host.",
    "no answer in": (
        "Check that PostgreSQL is running there, and that any pooler has a connection free."
    ),
}
_CHECK_SERVER = "Check that PostgreSQL is running there, and any pooler before it, then retry."


class Failures:
    def __init__(self, url: DatabaseUrl, password: str | None, search_path: str | None) -> None:
        self._url = url
        self._password = password
        self._search_path = search_path

    def of_login(self, error: psycopg.Error) -> Error:
        advice = _advice(_LASTING, str(error))
        return self._unusable(self._cause(error), advice) if advice else self.translate(error)

    def translate(self, error: psycopg.Error) -> Error:
        if isinstance(error, errors.DiskFull):
            return LimitExceeded(
                "DISK_FULL",
                f"The disk of {self._url} is full. Nothing was written. Free some space, then "
                "retry.",
            )
        if isinstance(error, errors.UndefinedColumn):
            return FailedPrecondition(
                "FORMAT_CHANGED",
                f"The table sessiondb_rows at {self._url} does not have the columns that this "
                "process knows. It was upgraded by a newer sessiondb, restored from an older "
                "one, or made by something else. Nothing was written. Connect again.",
            )
        if isinstance(error, errors.NotNullViolation | errors.UndefinedTable):
            return FailedPrecondition(
                "STORE_REPLACED",
                f"The table sessiondb_rows at {self._url} was emptied, dropped or put out of this "
                "role's reach while the store was open. Nothing was written. Restore it, or drop "
                "it and connect again to begin a new store.",
            )
        if isinstance(error, errors.ReadOnlySqlTransaction):
            return Unavailable(
                "DATABASE_READ_ONLY",
                f"The database at {self._url} takes no writes at present. Nothing was written. "
                "Check whether it has become a standby, or was made read-only for lack of space.",
            )
        cause = self._cause(error)
        if isinstance(error, errors.InvalidSchemaName):
            return self._unusable(
                cause,
                f"The schema {self._search_path or 'on the search path'} does not exist, or the "
                "role lacks USAGE on it. Create it with CREATE SCHEMA, or grant that.",
            )
        if isinstance(error, errors.InsufficientPrivilege):
            return self._unusable(cause, "Check the role's privileges.")
        if not isinstance(error, errors.OperationalError | errors.IdleInTransactionSessionTimeout):
            return self._unusable(cause, "The database's log may say more.")
        if "statement pooling mode" in cause:
            return self._unusable(cause, "Set the pooler's pool_mode to transaction.")
        return Unavailable(
            "DATABASE_UNREACHABLE",
            f"The database at {self._url} is not available ({cause}). "
            f"{_advice(_PASSING, cause) or _CHECK_SERVER}",
        )

    def _unusable(self, cause: str, advice: str) -> Error:
        return FailedPrecondition(
            "STORE_UNUSABLE", f"Cannot use the database at {self._url} ({cause}). {advice}"
        )

    def _cause(self, error: psycopg.Error) -> str:
        """The first line only: the details that follow may quote a row."""
        cause = str(error).partition("\n")[0].rpartition("failed: ")[2]
        for secret in (self._password, os.environ.get("PGPASSWORD")):
            if secret:
                cause = cause.replace(secret, "***")
        return " ".join(cause.split())


def _advice(by_words: dict[str, str], said: str) -> str | None:
    return next((advice for words, advice in by_words.items() if words in said), None)
