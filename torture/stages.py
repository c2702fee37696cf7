"""The places where a victim kills itself, by wrapping the product's own functions."""

import itertools
import os
import signal
from collections.abc import Callable
from typing import Any

import sessiondb
from sessiondb_engine.core import executor, request_ids, txn, waiting, writer
from sessiondb_engine.domains.transcripts import garbage
from sessiondb_engine.storage import long_keys
from sessiondb_engine.storage.lmdb import folder

Stage = tuple[object, str]

WRITE_STAGES: dict[str, Stage] = {
    "queued": (writer.Writer, "submit"),
    "request id looked up": (request_ids, "recall"),
    "in the handler": (txn.WriteTxn, "publish"),
    "hook run": (executor, "_run_hook"),
    "request id remembered": (request_ids, "remember"),
    "about to commit": (long_keys, "shorten"),
    "committed, not answered": (waiting.WaitingRoom, "wake"),
}
# A short life passes these only once.
RARE_STAGES: dict[str, Stage] = {
    "opening": (folder, "_lock_store"),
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


def register(db: sessiondb.Client) -> None:
    """For `serve --hooks`, so that there is a hook to be killed in."""
    db.add_hook("value_put", lambda txn, change: txn.get_stats())
