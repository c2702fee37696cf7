"""Reading an index as it was at one moment."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

from tantivy import Document, Index, Occur, Query, Searcher

from sessiondb_engine.errors import Error, Unavailable

from . import documents, words


class IndexFault(Unavailable):
    """The index failed, and the store did not. A caller sees it only if a new index fails too."""


@contextmanager
def index_faults() -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except BaseException as error:
        # tantivy raises ValueError. A panic in it has a class that cannot be imported.
        if not (isinstance(error, ValueError | OSError) or _is_panic(error)):
            raise
        raise IndexFault(
            "SEARCH_INDEX_FAILED",
            f"The search index cannot be used: {str(error)[:200]}. The store is not affected. "
            "Check the disk and its permissions, then retry.",
        ) from error


def _is_panic(error: BaseException) -> bool:
    return type(error).__name__ == "PanicException"


@dataclass(frozen=True)
class Position:
    # Tells the index's version, and the store and history that it was made from.
    identity: str
    # The feed is reflected up to here.
    cursor: str
    # While every session is being compared with the index: the number of the last that is done.
    compared_up_to: int | None

    def document(self) -> Document:
        document = Document(tag=documents.POSITION_TAG)
        document.add_bytes("position", json.dumps(asdict(self)).encode())
        return document


class IndexedSession(NamedTuple):
    number: int
    digest: int
    segments: list[int]


@dataclass(frozen=True)
class Contents:
    """The index on disk, then what has been indexed in memory since. Either may be absent."""

    layers: tuple[Searcher, ...] = ()
    position: Position | None = None

    def with_layer(self, index: Index) -> Self:
        index.reload()
        layer, position = index.searcher(), self.position
        for _, address in top(layer, documents.having("tag", documents.POSITION_TAG), 1):
            position = Position(**json.loads(layer.doc(address)["position"][0]))
        return type(self)((*self.layers, layer), position)

    def count(self, query: Query) -> int:
        return sum(_count(layer, query) for layer in self.layers)

    def sessions(self, query: Query) -> Iterator[IndexedSession]:
        """Those whose documents match. A later layer may have a newer one of the same session."""
        fields = "session", "digest", "own_segment", "inherited_count"
        for layer in self.layers:
            count = _count(layer, query)
            addresses = [address for _, address in top(layer, query, count)] if count else []
            columns = (numbers(layer, field, addresses) for field in fields)
            for address, number, digest, own, inherits in zip(addresses, *columns, strict=True):
                inherited = json.loads(layer.doc(address)["inherited"][0]) if inherits else []
                yield IndexedSession(number, digest, [own, *inherited])

    def last_message(self, segment: int) -> tuple[int, int]:
        """The seq and digest of a segment's last message in the index. The seq is 0 for none."""
        found = [(0, 0)]
        for layer in self.layers:
            query = documents.having("segment", segment)
            for place, address in layer.search(query, 1, False, order_by_field="place").hits:
                digest = numbers(layer, "digest", [address])[0]
                found.append((documents.segment_and_seq(place)[1], digest))
        return max(found)


def prepared(index: Index) -> Index:
    index.config_reader("manual")
    index.register_tokenizer(documents.ANALYZER, words.new_analyzer())
    return index


def all_of(*queries: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def any_of(field: str, values: Sequence[int]) -> Query:
    return Query.term_set_query(documents.SCHEMA, field, values)


def top(layer: Searcher, query: Query, limit: int) -> list[tuple[float, Any]]:
    return layer.search(query, limit, count=False).hits


def numbers(layer: Searcher, field: str, addresses: list[Any]) -> list[Any]:
    return layer.fast_field_values(field, addresses)


def _count(layer: Searcher, query: Query) -> int:
    result: Any = layer.search(Query.const_score_query(query, 0), 1, count=True)
    return int(result.count)
