"""Truncated and garbled files, in copies of a closed store and of one that was killed."""

import logging
import os
import random
import shutil
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import sessiondb
from sessiondb_engine.maintenance.mending import LOST_TEXT
from sessiondb_engine.maintenance.salvage import salvage
from sessiondb_engine.storage.lmdb.files import DATA_FILE, JOURNAL_FILE

from .harness import Child, Failure, Figures, Line, isolated, require
from .sample_data import add_sample_data
from .stages import die

_PAGE_BYTES = 4096


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """Spoils `size` data files of a closed store, and a quarter as many journals with records."""
    closed, killed = folder / "closed", folder / "killed"
    isolated(partial(_prepare, closed, chance))
    shutil.copytree(closed, killed)
    with Child(partial(_write_and_die, killed)) as victim:
        victim.await_kill()
    return {
        **_spoil_copies(closed, DATA_FILE, size, chance),
        **_spoil_copies(killed, JOURNAL_FILE, size // 4, chance),
    }


def _spoil_copies(original: Path, name: str, size: int, chance: random.Random) -> Counter[str]:
    store = original.with_name("store")
    sound, content = (original / name).read_bytes(), isolated(partial(_read, original))
    # Damage to the zeros that are kept for later would prove nothing.
    used = -(-len(sound.rstrip(b"\0")) // _PAGE_BYTES) * _PAGE_BYTES
    outcomes: Counter[str] = Counter()
    problems = []
    for number in range(size):
        for each in (store, store.with_name("salvaged")):
            shutil.rmtree(each, ignore_errors=True)
        shutil.copytree(original, store)
        spoil = _SPOILERS[number % len(_SPOILERS)]
        rest = b"" if spoil is _truncated else sound[used:]
        (store / name).write_bytes(spoil(sound[:used], chance) + rest)
        try:
            outcomes.update(f"{name}: {each}" for each in isolated(partial(_use, store, content)))
        except Failure as failure:
            problems.append(f"{name} {number}, {spoil.__name__.strip('_')}: {failure}")
    require(not problems, "\n".join(problems))
    return Counter(dict(sorted(outcomes.items())))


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


def _prepare(store: Path, chance: random.Random) -> None:
    with sessiondb.connect(store) as db:
        add_sample_data(db)
        texts = [chance.randbytes(chance.choice((20, 200, 4000))).hex() for _ in range(60)]
        db.append_messages("s", [{"role": "user", "content": text} for text in texts])
        for number in range(20):
            db.put_value(f"key {number}", chance.randbytes(30))


def _write_and_die(store: Path, _: Line) -> None:
    db = sessiondb.connect(store)
    for number in range(30):
        db.append_messages("s", [{"role": "user", "content": os.urandom(number * 20).hex()}])
    die()


def _read(store: Path) -> list[str]:
    """Through scans and through single keys, which a damaged key could make miss."""
    with sessiondb.connect(store, read_only=True) as db:
        sessions = list(db.list_sessions(include_hidden=True))
        found: list[object] = [*sessions, db.get_stats(), db.get_tasks("s"), db.get_cost("s")]
        for session in sessions:
            found += db.get_session(session.id), *db.list_messages(session.id, view="log")
        found += (db.get_value(f"key {number}") for number in range(20))
        events = db.read_events(from_oldest=True).events
        for event in events:
            event.cursor = ""  # A salvaged store has cursors of its own.
        return list(map(str, (*found, *db.list_values(), *events)))


def _use(store: Path, content: list[str]) -> tuple[str, str]:
    """Reads, checks, salvages and writes, going on after an error as a server would."""
    logging.disable()
    outcome = "read the same"
    try:
        require(_read(store) == content, "it read differently, with no error")
    except sessiondb.Error as error:
        require(isinstance(error, sessiondb.DataLoss), f"a misleading error: {error!r}")
        outcome = "refused with DataLoss"
    with suppress(sessiondb.DataLoss), sessiondb.connect(store, read_only=True) as db:
        is_clean = not db.check(all_namespaces=True).fault_count
        require(outcome == "read the same" or not is_clean, "check did not find the damage")
    salvaged = _salvage(store, content)
    with suppress(sessiondb.DataLoss), sessiondb.connect(store) as db:
        db.append_messages("s", [{"role": "user", "content": "more"}])
        db.delete_session("s")
    return outcome, salvaged


def _salvage(store: Path, content: list[str]) -> str:
    new = store.with_name("salvaged")
    try:
        result = salvage(store, new)
    except sessiondb.DataLoss as error:
        require(error.reason == "NOTHING_TO_SALVAGE", f"a salvage failed: {error}")
        return "nothing to salvage"
    if not result.losses:
        require(_read(new) == content, "a salvage lost something and did not say so")
        return "salvaged whole"
    with sessiondb.connect(new, read_only=True) as db:
        for session in db.list_sessions(include_hidden=True):
            with suppress(sessiondb.DataLoss):
                for message in db.list_messages(session.id, view="log"):
                    is_known = message.content == LOST_TEXT or str(message) in content
                    require(is_known, "a salvage made up a message")
    return "salvaged in part" + ", with faults left" * bool(result.checked.fault_count)
