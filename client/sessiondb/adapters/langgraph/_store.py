"""The long-term memory store.

An item is one of the namespace's values, under `langgraph / store / LABEL... / "" / KEY`. No label
is empty, so a namespace's items come just before the namespaces below it.
"""

import asyncio
import heapq
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC
from itertools import islice, takewhile
from typing import Any, NamedTuple

import ormsgpack
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.base import (
    BaseStore,
    GetOp,
    IndexConfig,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    TTLConfig,
    validate_op_namespace,
)

from sessiondb import InvalidArgument, LimitExceeded, NotFound
from sessiondb.types import Value

from .._shared.connection import Connection, Database
from .._shared.owners import owner_function
from ._closing import Closing
from ._commits import Step, batches, commit, put
from ._filters import has_path, matches, require_known_operators
from ._thread import FULL_PAGE
from ._vectors import Embedded, Index, best_score

_PREFIX = ("langgraph", "store")
_KEYS_PER_LOOK = 50
_serde = JsonPlusSerializer()


class _Stored(NamedTuple):
    value: Value
    content: dict[str, Any]
    vectors: list[bytes]


class Store(Closing, BaseStore):
    """Keeps a LangGraph graph's long-term memory. Pass it to `compile(store=…)`.

    It stands in for `InMemoryStore`. Any thread and any event loop may call it.

    Args:
        db: A target as `sessiondb.connect` takes it, or an open client.
        index: How to embed items, so that `search` can rank them by a query.
        ttl: The default time to live, in minutes, and whether reading renews it.
        owner: The user that the items belong to, or a function that finds one in a namespace. Each
            owner has items of their own, and a search sees those of its prefix's owner.
    """

    supports_ttl = True

    def __init__(
        self,
        db: Database,
        *,
        index: IndexConfig | None = None,
        ttl: TTLConfig | None = None,
        owner: str | Callable[[tuple[str, ...]], str | None] | None = None,
    ) -> None:
        self._owner_of = owner_function(owner)
        self.index_config = index
        self.ttl_config = ttl
        self._index = Index(index)
        self._connection = Connection(db)
        self._db = self._connection.sync

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """Reads see the store as it was before the batch. Puts commit together if they fit."""
        checked = _checked(ops)
        return self._apply(checked, self._index.embed(checked))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        checked = _checked(ops)
        return await asyncio.to_thread(self._apply, checked, await self._index.aembed(checked))

    def _apply(self, ops: Sequence[Op], embedded: Embedded) -> list[Result]:
        results: list[Result] = []
        puts: dict[tuple[str, ...], Step] = {}
        for op in ops:
            if isinstance(op, GetOp):
                results.append(self._get(op))
            elif isinstance(op, SearchOp):
                results.append(self._search(op, embedded.queries.get(op.query or "")))
            elif isinstance(op, ListNamespacesOp):
                results.append(list(islice(self._namespaces(op), op.offset, op.offset + op.limit)))
            else:
                vectors = [embedded.documents[text] for text in self._index.texts_of(op)]
                puts[item_key(op.namespace, op.key)] = _put_step(
                    op, vectors, self._owner_of(op.namespace)
                )
                results.append(None)
        commit(self._db, puts.values())
        return results

    def _get(self, op: GetOp) -> Item | None:
        owner = self._owner_of(op.namespace)
        try:
            stored = _decode(self._db.get_value(item_key(op.namespace, op.key), owner=owner))
        except NotFound:
            return None
        if op.refresh_ttl:
            self._renew([stored.value], owner)
        return Item(**_item_fields(stored))

    def _search(self, op: SearchOp, query: bytes | None) -> list[SearchItem]:
        """The best match first; then, or without a query, the latest put first."""
        owner = self._owner_of(op.namespace_prefix)
        values = self._db.list_values(
            prefix=[*_PREFIX, *op.namespace_prefix], owner=owner, page_size=FULL_PAGE
        )
        scored = (
            (best_score(query, stored.vectors) if query else None, stored)
            for stored in map(_decode, values)
            if matches(stored.content, op.filter or {})
        )

        def rank(pair: tuple[float | None, _Stored]) -> tuple[bool, float, int]:
            score, stored = pair
            return score is not None, score or 0, stored.value.updated_at.ToNanoseconds()

        page = heapq.nlargest(op.offset + op.limit, scored, key=rank)[op.offset :]
        if op.refresh_ttl:
            self._renew([stored.value for _, stored in page], owner)
        return [SearchItem(**_item_fields(stored), score=score) for score, stored in page]

    def _namespaces(self, op: ListNamespacesOp) -> Iterator[tuple[str, ...]]:
        conditions = op.match_conditions or ()
        start = next((each.path for each in conditions if each.match_type == "prefix"), ())
        last = None
        for namespace in self._namespaces_under(tuple(takewhile(lambda x: x != "*", start))):
            shortened = namespace[: op.max_depth]
            if shortened != last and all(has_path(namespace, each) for each in conditions):
                yield (last := shortened)

    def _namespaces_under(self, labels: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        owner, after = self._owner_of(labels), None
        while True:
            listing = self._db.list_values(
                prefix=[*_PREFIX, *labels],
                after=after,
                keys_only=True,
                owner=owner,
                page_size=_KEYS_PER_LOOK,
            )
            found = list(dict.fromkeys(map(_namespace, islice(listing, _KEYS_PER_LOOK))))
            if not found:
                return
            yield from found
            after = [*_PREFIX, *found[-1], "\0"]  # Past the rest of its items.

    def _renew(self, values: Iterable[Value], owner: str | None) -> None:
        def renewal(key: Sequence[str]) -> Step:
            return Step(lambda batch: batch.renew_value(key, owner=owner))

        for group in batches(renewal(value.key) for value in values if value.ttl_seconds):
            # Independent, as one may have expired or been deleted since it was read. A namespace
            # with no room left to renew can still be read.
            with suppress(LimitExceeded), self._db.batch(independent=True) as batch:
                for step in group:
                    step.add_to(batch)


def _checked(ops: Iterable[Op]) -> list[Op]:
    checked = list(ops)
    for op in checked:
        if not isinstance(op, GetOp | PutOp | SearchOp | ListNamespacesOp):
            raise ValueError(f"{type(op).__name__} is not an operation of a LangGraph store.")
        validate_op_namespace(op)
        if isinstance(op, SearchOp):
            require_known_operators(op.filter)
        if isinstance(op, SearchOp | ListNamespacesOp) and min(op.limit, op.offset) < 0:
            raise ValueError(f"limit is {op.limit} and offset {op.offset}. Give 0 or more.")
    return checked


def item_key(namespace: Sequence[str], name: str) -> tuple[str, ...]:
    key = (*_PREFIX, *namespace, "", name)
    try:
        "".join(key).encode()
    except UnicodeEncodeError:
        # The client would replace it, and so make two keys one.
        problem = "The namespace or key holds half a character (a lone surrogate). Remove it."
        raise InvalidArgument("INVALID_FIELD", problem, field="key") from None
    return key


def _namespace(value: Value) -> tuple[str, ...]:
    return tuple(value.key[len(_PREFIX) : -2])


def _put_step(op: PutOp, vectors: list[bytes], owner: str | None) -> Step:
    key = item_key(op.namespace, op.key)
    if op.value is None:
        return Step(lambda batch: batch.delete_value(key, owner=owner))
    encoding, data = _serialize(dict(op.value))
    if vectors:
        encoding, data = "indexed", ormsgpack.packb([encoding, data, vectors])
    ttl_seconds = None if op.ttl is None else op.ttl * 60
    return put(key, data, format=encoding, ttl_seconds=ttl_seconds, owner=owner)


def _serialize(content: dict[str, Any]) -> tuple[str, bytes]:
    """JSON, which any language can read, unless that would refuse or change something."""
    with suppress(TypeError, ValueError):
        text = json.dumps(content, separators=(",", ":"), allow_nan=False)
        if json.loads(text) == content:
            return "json", text.encode()
    return _serde.dumps_typed(content)


def _decode(value: Value) -> _Stored:
    encoding, data, vectors = value.format, value.data, []
    if encoding == "indexed":
        encoding, data, vectors = ormsgpack.unpackb(data)
    content = json.loads(data) if encoding == "json" else _serde.loads_typed((encoding, data))
    return _Stored(value, content, vectors)


def _item_fields(stored: _Stored) -> dict[str, Any]:
    value = stored.value
    return {
        "namespace": _namespace(value),
        "key": value.key[-1],
        "value": stored.content,
        "created_at": value.created_at.ToDatetime(UTC),
        "updated_at": value.updated_at.ToDatetime(UTC),
    }
