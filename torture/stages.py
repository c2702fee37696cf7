"""The places where a victim kills itself, by wrapping the product's own functions."""

import fcntl
import itertools
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

import sessiondb
from sessiondb_engine.core import request_ids, txn, waiting, writer
from sessiondb_engine.domains.transcripts import garbage
from sessiondb_engine.storage.lmdb import commits, data_file, folder, journal

from .disk_calls import Call, Kind

Stage = tuple[object, str]

WRITE_STAGES: dict[str, Stage] = {
    "queued": (writer.Writer, "submit"),
    "request id looked up": (request_ids, "recall"),
    "in the handler": (txn.WriteTxn, "publish"),
    "hook run": (sys.modules[__name__], "in_hook"),
    "request id remembered": (request_ids, "remember"),
    "about to commit": (commits, "encode_record"),
    "record written": (journal.Journal, "write"),
    "record synced": (journal.Journal, "sync"),
    "in a checkpoint": (data_file.DataFile, "apply"),
    "checkpoint committed": (data_file.DataFile, "top_up_reserve"),
    "committed, not answered": (waiting.WaitingRoom, "wake"),
}
# A short life passes these only once.
RARE_STAGES: dict[str, Stage] = {
    "opening": (folder, "lock_store"),
    "cleaning up": (garbage, "collect"),
}


def after(stage: Stage, passes: int, action: Callable[[], object]) -> None:
    """Does something when the stage has been passed so many times."""
    owner, name = stage
    original, counter = getattr(owner, name), itertools.count(1)

    def wrapped(*arguments: Any, **options: Any) -> Any:
        result = original(*arguments, **options)
        if next(counter) == passes:
            action()
        return result

    setattr(owner, name, wrapped)


def die() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def die_in_lmdb(call: Call) -> int:
    """For `watching`. It dies when LMDB has made a commit durable, and has told no reader yet."""
    if call.kind is Kind.WRITE and fcntl.fcntl(call.descriptor, fcntl.F_GETFL) & os.O_DSYNC:
        os.lseek(call.descriptor, call.offset, os.SEEK_SET)
        os.write(call.descriptor, call.data)
        die()
    return len(call.data)


def in_hook(txn: sessiondb.Transaction) -> None:
    txn.get_stats()


def register(db: sessiondb.Client) -> None:
    """For `serve --hooks`, so that there is a hook to be killed in."""
    db.add_hook("value_put", lambda txn, change: in_hook(txn))
