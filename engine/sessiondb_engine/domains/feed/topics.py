"""Finds the events of a session, or of a kind, without reading all the others.

A stored index would cost every commit a page. So a block of the feed is indexed in memory when it
is first asked for, and a thousand watchers then share that work.
"""

from collections.abc import Collection, Iterator
from itertools import chain

from sessiondb_engine.core.read_ahead import map_ahead
from sessiondb_engine.core.txn import EVENTS, ReadTxn
from sessiondb_engine.core.waiting import Topic
from sessiondb_proto.v1.feed_pb2 import Event

from .cursors import Cursors

_EVENTS_PER_BLOCK = 64
_REMEMBERED_BLOCKS = 256

# The revisions of each topic's events.
_Block = dict[Topic, list[int]]

_blocks: dict[tuple[str, int, int, int], _Block] = {}


def all_events(txn: ReadTxn, after: int, up_to: int) -> Iterator[tuple[int, Event]]:
    events = txn.records(EVENTS, EVENTS.key(after + 1), EVENTS.key(up_to + 1))
    return enumerate((event for _, event in events), after + 1)


def events_of(
    txn: ReadTxn, cursors: Cursors, topics: Collection[Topic], after: int, up_to: int
) -> Iterator[tuple[int, Event]]:
    revisions = chain.from_iterable(
        sorted(n for topic in topics for n in block.get(topic, ()) if n > after)
        for block in _blocks_over(txn, cursors, after, up_to)
    )
    return map_ahead(txn, lambda n: (n, txn.follow(EVENTS, EVENTS.key(n))), revisions)


def topics_changed(txn: ReadTxn, after: int) -> set[Topic] | None:
    """Those with an event after a revision. None if that is too far back to tell."""
    cursors = Cursors(txn)
    oldest = max(cursors.trimmed, cursors.latest - _EVENTS_PER_BLOCK * _REMEMBERED_BLOCKS)
    if not oldest <= after <= cursors.latest:
        return None
    blocks = _blocks_over(txn, cursors, after, cursors.latest)
    return {topic for block in blocks for topic, found in block.items() if found[-1] > after}


def _blocks_over(txn: ReadTxn, cursors: Cursors, after: int, up_to: int) -> Iterator[_Block]:
    def block_at(start: int) -> _Block:
        first, last = max(start, cursors.trimmed) + 1, min(start + _EVENTS_PER_BLOCK, up_to)
        # The last event's bytes tell this history from one that was rolled back or restored.
        identity = cursors.mark, first, last, hash(txn.get(EVENTS.key(last)))
        block = _blocks.get(identity)
        if block is None:
            if len(_blocks) >= _REMEMBERED_BLOCKS:
                _blocks.clear()
            block = _blocks[identity] = _read_block(txn, first, last)
        return block

    starts = range(after - after % _EVENTS_PER_BLOCK, up_to, _EVENTS_PER_BLOCK)
    return map_ahead(txn, block_at, starts if after < up_to else ())


def _read_block(txn: ReadTxn, first: int, last: int) -> _Block:
    block: _Block = {}
    for revision, event in all_events(txn, first - 1, last):
        for topic in (event.session_id, event.kind):
            block.setdefault(topic, []).append(revision)
    return block
