"""Checks the chunks of deduplicated values, and mends them after rows have been lost."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.layout import number_in
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.errors import quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.value_records_pb2 import ValueChunk, ValueChunkUses
from sessiondb_proto.v1.values_pb2 import Value

from ..sessions.records import SESSIONS
from . import chunking
from .chunks import CHUNKS, USES, keys_of, name_in, read_outline
from .space import SESSION_VALUES


class _Survey:
    """What a session's values say of its chunks."""

    def __init__(self, txn: ReadTxn, number: int) -> None:
        stored = txn.records(CHUNKS, CHUNKS.key(number))
        self.parts = {name_in(key): list(chunk.parts) for key, chunk in stored}
        # The values that lack a chunk, by key. They count as no use.
        self.broken: dict[bytes, Value] = {}
        self.uses: Counter[bytes] = Counter()

        @cache
        def is_whole(name: bytes) -> bool:
            return name in self.parts and all(map(is_whole, self.parts[name]))

        for key, value in txn.records(SESSION_VALUES, SESSION_VALUES.key(number)):
            names = list(read_outline(value.data).parts) if value.deduplicated else []
            if not all(map(is_whole, names)):
                self.broken[key] = value
                continue
            for name in names:
                self.uses[name] += 1
                names += self.parts[name] if self.uses[name] == 1 else ()


@checks(SESSION_VALUES)
def _check_value(txn: ReadTxn, key: bytes, value: Value) -> Iterator[str]:
    if value.deduplicated:
        yield from _check_parts(txn, key, read_outline(value.data))


@checks(CHUNKS)
def _check_chunk(txn: ReadTxn, key: bytes, chunk: ValueChunk) -> Iterator[str]:
    if chunking.name_of(chunking.from_record(chunk)) != name_in(key):
        yield "does not match its name"
    yield from _check_parts(txn, key, chunk)


def _check_parts(txn: ReadTxn, key: bytes, chunk: ValueChunk) -> Iterator[str]:
    if None in map(txn.get, keys_of(CHUNKS.key(number_in(key)), chunk.parts).values()):
        yield "needs a chunk that is missing"


@checks(SESSIONS)
def _check_uses(txn: ReadTxn, key: bytes, record: SessionRecord) -> Iterator[str]:
    number = record.number
    stated = {name_in(at): uses.count for at, uses in txn.records(USES, USES.key(number))}
    if stated or any(txn.scan(CHUNKS.key(number))):
        survey = _Survey(txn, number)
        if not survey.broken and (stated != survey.uses or stated.keys() != survey.parts.keys()):
            yield "has chunks of values whose uses are miscounted"


def mend_chunks(old: ReadTxn, txn: WriteTxn, record: SessionRecord) -> Iterator[str]:
    """Drops each value that has lost a chunk, and counts the uses of the chunks again."""
    number = record.number
    survey = _Survey(old, number)
    for key, value in survey.broken.items():
        txn.remove(SESSION_VALUES, key, value)
    for key, chunk in old.records(CHUNKS, CHUNKS.key(number)):
        if name_in(key) not in survey.uses:
            txn.remove(CHUNKS, key, chunk)
    for key, uses in old.records(USES, USES.key(number)):
        txn.remove(USES, key, uses)
    for name, key in keys_of(USES.key(number), survey.uses).items():
        txn.save(USES, key, ValueChunkUses(count=survey.uses[name]))
    if survey.broken:
        first = " / ".join(next(iter(survey.broken.values())).key)
        yield (
            f"Session {quote(record.session.id)} lost the values that needed a lost chunk: "
            f"{len(survey.broken):,}, the first at {quote(first)}."
        )
