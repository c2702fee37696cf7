"""Truncated and garbled data files."""

import logging
import random
import shutil
from collections import Counter
from functools import partial
from pathlib import Path

import sessiondb
from sessiondb_engine.storage.lmdb.folder import DATA_FILE

from .harness import Failure, Figures, isolated, require
from .sample_data import add_sample_data

_PAGE_BYTES = 4096


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    original, store = folder / "original", folder / "store"
    isolated(partial(_prepare, original, chance))
    sound, content = (original / DATA_FILE).read_bytes(), isolated(partial(_read, original))
    outcomes: Counter[str] = Counter()
    problems = []
    for number in range(size):
        shutil.rmtree(store, ignore_errors=True)
        shutil.copytree(original, store)
        spoil = _SPOILERS[number % len(_SPOILERS)]
        kind = spoil.__name__.strip("_").replace("_", " ")
        (store / DATA_FILE).write_bytes(spoil(sound, chance))
        try:
            outcome = isolated(partial(_use, store, content))
        except Failure as failure:
            problems.append(f"file {number}, {kind}: {failure}")
            continue
        is_shortened = spoil is _truncated
        require(
            not (is_shortened and outcome == _UNNOTICED), "a truncated file lost data unnoticed"
        )
        outcomes[outcome] += 1
    require(not problems, "\n".join(problems))
    return {"files": size, **outcomes}


def _truncated(data: bytes, chance: random.Random) -> bytes:
    return data[: chance.randrange(len(data))]


def _page_of_noise(data: bytes, chance: random.Random) -> bytes:
    return _overwrite(data, _some_page(data, chance), chance.randbytes(_PAGE_BYTES))


def _sector_of_zeros(data: bytes, chance: random.Random) -> bytes:
    return _overwrite(data, chance.randrange(0, len(data), 512), bytes(512))


def _misplaced_page(data: bytes, chance: random.Random) -> bytes:
    source = _some_page(data, chance)
    return _overwrite(data, _some_page(data, chance), data[source : source + _PAGE_BYTES])


def _garbled_page_header(data: bytes, chance: random.Random) -> bytes:
    return _overwrite(data, _some_page(data, chance) + chance.randrange(40), chance.randbytes(2))


def _flipped_bits(data: bytes, chance: random.Random) -> bytes:
    changed = bytearray(data)
    for _ in range(10):
        changed[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    return bytes(changed)


def _some_page(data: bytes, chance: random.Random) -> int:
    return chance.randrange(0, len(data), _PAGE_BYTES)


def _overwrite(data: bytes, start: int, new: bytes) -> bytes:
    return data[:start] + new + data[start + len(new) :]


_SPOILERS = (
    _truncated,
    _page_of_noise,
    _sector_of_zeros,
    _misplaced_page,
    _garbled_page_header,
    _flipped_bits,
)
_UNNOTICED = "changed what is read, unnoticed"


def _prepare(store: Path, chance: random.Random) -> None:
    with sessiondb.connect(store) as db:
        add_sample_data(db)
        texts = [chance.randbytes(chance.choice((20, 200, 4000))).hex() for _ in range(60)]
        db.append_messages("s", [{"role": "user", "content": text} for text in texts])
        # So that the commit before the last, which LMDB may fall back on, reads the same.
        db.put_value("last", b"", owner="nobody")


def _read(store: Path) -> list[str]:
    with sessiondb.connect(store) as db:
        sessions = list(db.list_sessions())
        messages = [message for session in sessions for message in db.list_messages(session.id)]
        events = db.read_events(from_oldest=True, session_id="s").events
        return [str(each) for each in (*sessions, *messages, db.get_tasks("s"), *events)]


def _use(store: Path, content: list[str]) -> str:
    """Reads, checks and writes, going on after an error as a server would."""
    logging.disable()
    errors: list[sessiondb.Error] = []
    outcome = "harmless"
    try:
        if _read(store) != content:
            outcome = _UNNOTICED
    except sessiondb.Error as error:
        errors.append(error)
    try:
        with sessiondb.connect(store) as db:
            if db.check(all_namespaces=True).fault_count:
                outcome = "found by check"
            db.append_messages("s", [{"role": "user", "content": "more"}])
            db.delete_session("s")
    except sessiondb.Error as error:
        errors.append(error)
    for each in errors:
        require(not isinstance(each, sessiondb.Internal), f"Internal, from {each.__cause__!r}")
    if any(isinstance(each, sessiondb.DataLoss) for each in errors):
        return "refused as damaged"
    require(outcome == "found by check" or not errors, f"a misleading error: {errors[:1]}")
    return outcome
