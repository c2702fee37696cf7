"""The chunks of a session's deduplicated values. Each is stored once, while anything names it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from google.protobuf.message import DecodeError

from sessiondb_engine.core.keys import pack, unpack
from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.tables import Table, unreadable
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.value_records_pb2 import ValueChunk, ValueChunkUses

from . import chunking
from .chunking import Chunk, recent

CHUNKS = Table(Part.VALUE_CHUNK, ValueChunk)
# Apart from the chunks, so that a new use does not write a chunk again.
USES = Table(Part.VALUE_CHUNK_USES, ValueChunkUses)


def store(txn: WriteTxn, number: int, data: bytes) -> bytes:
    """Returns the outline, which stands for the data until it is released."""
    outline, chunks = chunking.split(data)
    names: Sequence[bytes] = outline.parts
    while names:
        new = [name for name, before, _ in _count(txn, number, names, 1) if not before]
        for name, key in keys_of(CHUNKS.key(number), new).items():
            txn.insert(CHUNKS, key, chunking.to_record(chunks[name]))
        names = [part for name in new for part in chunking.parts_of(chunks[name])]
    return outline.SerializeToString()


def release(txn: WriteTxn, number: int, outline: bytes) -> None:
    names: Sequence[bytes] = read_outline(outline).parts
    while names:
        unused = [name for name, _, after in _count(txn, number, names, -1) if not after]
        keys = keys_of(CHUNKS.key(number), unused).values()
        txn.prefetch(keys)
        names = []
        for key in keys:
            if record := txn.load(CHUNKS, key):
                txn.remove(CHUNKS, key, record)
                names += record.parts


def load(txn: ReadTxn, number: int, outline: bytes) -> bytes:
    def fetch(names: list[bytes]) -> Mapping[bytes, Chunk]:
        found: dict[bytes, Chunk] = {n: leaf for n in names if (leaf := recent.by_name.get(n))}
        keys = keys_of(CHUNKS.key(number), (name for name in names if name not in found))
        txn.prefetch(keys.values())
        for name, key in keys.items():
            found[name] = chunk = chunking.from_record(txn.follow(CHUNKS, key))
            if isinstance(chunk, bytes):
                recent.add(name, chunk)
        return found

    return chunking.join(read_outline(outline), fetch)


def read_outline(outline: bytes) -> ValueChunk:
    try:
        return ValueChunk.FromString(outline)
    except DecodeError:
        raise unreadable() from None


def keys_of(prefix: bytes, names: Iterable[bytes]) -> dict[bytes, bytes]:
    return {name: prefix + pack(int.from_bytes(name)) for name in names}


def name_in(key: bytes) -> bytes:
    return int(unpack(key)[-1]).to_bytes(chunking.NAME_BYTES)


def _count(
    txn: WriteTxn, number: int, names: Iterable[bytes], step: int
) -> list[tuple[bytes, int, int]]:
    """Changes the uses of each by `step`. Returns each name with its count before and after."""
    times = Counter(names)
    keys = keys_of(USES.key(number), times)
    txn.prefetch(keys.values())
    changes = []
    for name, key in keys.items():
        uses = txn.load(USES, key) or ValueChunkUses()
        before = uses.count
        uses.count += step * times[name]
        if uses.count > 0:
            txn.save(USES, key, uses)
        else:
            txn.remove(USES, key, uses)
        changes.append((name, before, uses.count))
    return changes
