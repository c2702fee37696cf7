"""Numbered writes, a watcher of them, and the audit of what a store then holds.

Write n of a writer is one batch: two messages, and a value that counts to n. Its request id is
fixed by n, so a writer that never heard the answer can send it again.
"""

import threading
from collections.abc import Iterable, Mapping
from pathlib import Path

import sessiondb

from .harness import Line, require, require_sound

WRITERS = ("a", "b", "c")
_END = "end"

Acknowledged = dict[str, int]


def prepare(store: Path) -> None:
    with sessiondb.connect(store) as db, db.batch() as batch:
        for writer in WRITERS:
            batch.create_session(session_id=writer)
            batch.put_value(writer, "0")


def write(db: sessiondb.Client, writer: str, number: int) -> None:
    with db.batch(request_id=f"{writer}-{number}") as batch:
        batch.append_messages(writer, [{"role": "user", "content": _text(number, 0)}])
        batch.put_value(writer, str(number))
        batch.append_messages(writer, [{"role": "user", "content": _text(number, 1)}])


def write_until_told(
    db: sessiondb.Client, line: Line, acknowledged: Mapping[str, int], pause_seconds: float = 0
) -> None:
    """A thread for each writer named. It writes at least once, and reports each answer."""
    told = threading.Event()

    def keep_writing(writer: str) -> None:
        number = acknowledged[writer]
        while number == acknowledged[writer] or not told.wait(pause_seconds):
            write(db, writer, number := number + 1)
            line.send((writer, number))

    threads = [threading.Thread(target=keep_writing, args=(writer,)) for writer in acknowledged]
    for thread in threads:
        thread.start()
    line.receive()
    told.set()
    for thread in threads:
        thread.join()


def note_answers(acknowledged: Acknowledged, messages: Iterable[object]) -> None:
    acknowledged.update(message for message in messages if isinstance(message, tuple))


def audit(store: Path, acknowledged: Mapping[str, int], is_settled: bool = False) -> int:
    """Returns how many writes are stored though no answer was heard. Once settled, none may be."""
    unanswered = 0
    with sessiondb.connect(store) as db:
        for writer in acknowledged:
            stored = [message.content for message in db.list_messages(writer, page_size=1000)]
            count = int(db.get_value(writer).data)
            require(len(set(stored)) == len(stored), f"a write of {writer} was applied twice")
            expected = [_text(number, half) for number in range(1, count + 1) for half in (0, 1)]
            is_whole = len(stored) % 2 == 0 and stored[-2:] == expected[-2:]
            require(is_whole, f"half of a batch of {writer} was applied")
            is_complete = stored == expected and count >= acknowledged[writer]
            require(is_complete, f"an acknowledged write of {writer} was lost")
            unanswered += count - acknowledged[writer]
        require_sound(db)
    require(not (is_settled and unanswered), "the store holds a write that nobody made")
    return unanswered


def watch_to_the_end(target: str, line: Line | None = None) -> list[bytes]:
    """Tells the parent once it has begun."""
    seen = []
    with sessiondb.connect(target) as db:
        events = db.watch(from_oldest=True)
        if line:
            line.send("watching")
        for event in events:
            seen.append(event.SerializeToString(deterministic=True))
            require(event.revision == len(seen), f"a watch has a gap or a repeat at {len(seen)}")
            if event.session_id == _END:
                break
    return seen


def mark_the_end(store: Path) -> None:
    with sessiondb.connect(store) as db:
        db.create_session(session_id=_END)


def _text(number: int, half: int) -> str:
    # Of many sizes, so that pages split and some values are compressed.
    return f"{number}.{half} " + "words " * (number * 37 % 250)
