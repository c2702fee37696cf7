"""The table of rows: finding it, creating it, and upgrading it from format 1.

The two formats hold the same kind of rows. Format 1 calls the key's column `k`, and format 2 calls
it `key`. The release that wrote format 1 checks the format only when it opens a store, so this
renaming is what stops a process of it that is still running. The table keeps its name, because
that release would make a new, empty store where it found none, and because grants and backup
scripts name it.
"""

import time
from contextlib import suppress
from typing import NamedTuple

from google.protobuf.message import DecodeError

from sessiondb_engine.errors import FailedPrecondition
from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from ..database_url import DatabaseUrl
from ..interface import Changes
from ..lineage import HEADER_KEY
from ..lmdb.folder import FORMAT_VERSION
from ..remote import RemoteSnapshot
from .connection import SIGNATURE
from .rows import Rows
from .transaction import Transaction

# One process at a time creates or upgrades a table. The release before took the same lock.
LOCK = int.from_bytes(b"sessiond")

_FIND = """
    SELECT (SELECT nspname::text FROM pg_namespace WHERE oid = relnamespace),
        EXISTS (SELECT FROM pg_attribute WHERE attrelid = pg_class.oid AND attname = 'k'),
        pg_has_role(relowner, 'USAGE')
    FROM pg_class WHERE oid = to_regclass('sessiondb_rows')
"""
_PATHS = "SELECT setting, reset_val FROM pg_settings WHERE name = 'search_path'"
_USE_DEFAULT_PATH = "SELECT set_config('search_path', NULL, true)"
# A few rows are rewritten at every commit, so they need room on their page and frequent vacuums.
# Large values come compressed.
_CREATE = """
    CREATE TABLE sessiondb_rows (key bytea PRIMARY KEY, v bytea NOT NULL)
    WITH (fillfactor = 90, autovacuum_vacuum_scale_factor = 0.02)
"""
_UNCOMPRESSED = "ALTER TABLE sessiondb_rows ALTER COLUMN v SET STORAGE EXTERNAL"
_RENAME = "ALTER TABLE sessiondb_rows RENAME COLUMN k TO key"
# Nothing shows which schema a connection uses, and a URL can give it any application name. It
# always has one, though, and PostgreSQL's own workers have none.
_OTHERS = f"""
    SELECT pid::text, application_name FROM pg_stat_activity
    WHERE datname = current_database() AND application_name <> ''
        AND NOT starts_with(query, '{SIGNATURE}') AND pid <> pg_backend_pid()
    ORDER BY pid
"""
# A connection outlasts its process for a moment, and a new one has yet to show its signature.
_SECONDS_FOR_OTHERS_TO_GO = 1.0
_OTHERS_NAMED = 5


class Table(NamedTuple):
    # Unquoted, since how PostgreSQL quotes a name depends on its version and its settings.
    schema: str
    is_format_1: bool
    is_owned: bool


def find(txn: Transaction) -> Table | None:
    for schema, is_format_1, is_owned in txn.query(_FIND):
        return Table(schema.decode(), any(is_format_1), any(is_owned))
    return None


def choose_path(txn: Transaction, url: DatabaseUrl) -> str:
    """The search path for a URL that gives none.

    One that was set after login comes from a pooler's `connect_query`, or from another of its
    clients. So it counts only if it leads to a store, and the role's own path leads to no other.
    """
    [[in_use, default]] = txn.query(_PATHS)
    if in_use != default:
        found = find(txn)
        txn.query(_USE_DEFAULT_PATH)
        if found is None or find(txn) not in (None, found):
            raise FailedPrecondition(
                "STORE_UNUSABLE",
                f"Cannot tell which store at {url} is meant. A pooler, or another of its clients, "
                f"has changed the search path from {default.decode()!r} to {in_use.decode()!r}. "
                "Nothing was written. Add ?schema=NAME to the URL.",
            )
    return in_use.decode()


def create(txn: Transaction, first_rows: Changes) -> None:
    """Under `LOCK`."""
    if find(txn) is None:  # Or another opener came first.
        txn.write(_CREATE)
        txn.write(_UNCOMPRESSED)
        Rows(txn).apply(first_rows)


def upgrade(txn: Transaction, url: DatabaseUrl, despite_others: bool) -> None:
    """Under `LOCK`. It leaves alone what is no store of format 1, for the opener to judge."""
    table = find(txn)
    if table is None or not table.is_format_1:
        return
    header = StoreHeader()
    with suppress(DecodeError):
        stored = RemoteSnapshot(Rows(txn, is_format_1=True)).get(HEADER_KEY)
        header = StoreHeader.FromString(stored or b"")
    if header.format_version != 1:
        return
    if not table.is_owned:
        raise _upgrade_needed(
            url,
            "only the owner of the table sessiondb_rows may upgrade it",
            "Run `sessiondb upgrade` once with the owner's URL",
        )
    if not despite_others:
        _require_alone(txn, url)
    header.format_version = FORMAT_VERSION
    txn.write(_RENAME)
    Rows(txn).apply({HEADER_KEY: header.SerializeToString()})


def _require_alone(txn: Transaction, url: DatabaseUrl) -> None:
    give_up_at = time.monotonic() + _SECONDS_FOR_OTHERS_TO_GO
    while others := txn.query(_OTHERS):
        if time.monotonic() > give_up_at:
            named = ", ".join(
                f"{name.decode()!r} with pid {int(pid)}" for pid, name in others[:_OTHERS_NAMED]
            )
            raise _upgrade_needed(
                url,
                f"other programs are connected to its database ({named})",
                "Stop those that run an older sessiondb and open it again, or run `sessiondb "
                "upgrade`, after which their calls fail",
            )
        time.sleep(0.05)
        txn.query("SELECT pg_stat_clear_snapshot()")


def _upgrade_needed(url: DatabaseUrl, obstacle: str, remedy: str) -> FailedPrecondition:
    return FailedPrecondition(
        "UPGRADE_NEEDED",
        f"The store at {url} has format 1 and must be upgraded before it is written, but "
        f"{obstacle}. Nothing was changed. {remedy}. Until then it can be opened read-only.",
    )
