"""Embeds items and queries with the caller's model, and scores one against the other."""

import asyncio
import math
import operator
import struct
from collections.abc import Sequence
from typing import NamedTuple

from langgraph.store.base import (
    IndexConfig,
    Op,
    PutOp,
    SearchOp,
    ensure_embeddings,
    get_text_at_path,
)

_FLOAT_BYTES = 4


class Embedded(NamedTuple):
    """Vectors by their text, each of length 1 and packed."""

    documents: dict[str, bytes]
    queries: dict[str, bytes]


class Index:
    def __init__(self, config: IndexConfig | None) -> None:
        self._model = ensure_embeddings(config.get("embed")) if config else None
        self._fields = (config or {}).get("fields") or ["$"]

    def texts_of(self, op: PutOp) -> list[str]:
        if self._model is None or op.value is None or op.index is False:
            return []
        paths = self._fields if op.index is None else op.index
        return [text for path in paths for text in get_text_at_path(dict(op.value), path)]

    def embed(self, ops: Sequence[Op]) -> Embedded:
        if self._model is None:
            return Embedded({}, {})
        documents, queries = self._texts(ops)
        return Embedded(
            _by_text(documents, self._model.embed_documents(documents) if documents else []),
            _by_text(queries, [self._model.embed_query(query) for query in queries]),
        )

    async def aembed(self, ops: Sequence[Op]) -> Embedded:
        if self._model is None:
            return Embedded({}, {})
        documents, queries = self._texts(ops)
        return Embedded(
            _by_text(documents, await self._model.aembed_documents(documents) if documents else []),
            _by_text(queries, await asyncio.gather(*map(self._model.aembed_query, queries))),
        )

    def _texts(self, ops: Sequence[Op]) -> tuple[list[str], list[str]]:
        documents = {text for op in ops if isinstance(op, PutOp) for text in self.texts_of(op)}
        queries = {op.query for op in ops if isinstance(op, SearchOp) and op.query}
        return sorted(documents), sorted(queries)


def best_score(query: bytes, vectors: Sequence[bytes]) -> float | None:
    """The greatest cosine. A vector of another length is another model's, and has none."""
    unpack = struct.Struct(f"<{len(query) // _FLOAT_BYTES}f").unpack
    wanted = unpack(query)
    comparable = (unpack(vector) for vector in vectors if len(vector) == len(query))
    return max((sum(map(operator.mul, wanted, each)) for each in comparable), default=None)


def _by_text(texts: Sequence[str], vectors: Sequence[Sequence[float]]) -> dict[str, bytes]:
    if len(vectors) != len(texts):
        raise ValueError(f"The embedding model gave {len(vectors)} vectors for {len(texts)} texts.")
    return dict(zip(texts, map(_pack, vectors), strict=True))


def _pack(vector: Sequence[float]) -> bytes:
    length = math.hypot(*vector) or 1
    return struct.pack(f"<{len(vector)}f", *(each / length for each in vector))
