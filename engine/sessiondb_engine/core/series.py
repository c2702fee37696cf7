"""Runs the requests that are too long for one transaction, as a series of short ones."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from google.protobuf.message import Message

from ..storage.database_url import DatabaseUrl
from ..storage.interface import Snapshot
from . import request_ids
from .long_work import commit_to_finishing
from .operations import OPERATIONS, Operation
from .protobufs import M, clone
from .txn import ReadTxn, WriteTxn

T = TypeVar("T")


class Cache(Protocol):
    """What a process keeps beside a store for as long as it has the store open."""

    def __init__(self, place: Path | DatabaseUrl) -> None: ...

    def close(self) -> None: ...


C = TypeVar("C", bound=Cache)


class SeriesRunner:
    def __init__(
        self,
        place: Path | DatabaseUrl,
        on_snapshot: Callable[[Callable[[Snapshot], Any]], Any],
        submit_write: Callable[[str, Operation, Message], Future[Message]],
        now_ns: Callable[[], int],
    ) -> None:
        # A relative path would change its meaning with the working directory.
        self.place = place.resolve() if isinstance(place, Path) else place
        self.on_snapshot = on_snapshot
        self.submit_write = submit_write
        self.now_ns = now_ns
        self._caches: dict[type, Cache] = {}
        self._lock = threading.Lock()

    def run(self, namespace: str, request: Message) -> Message:
        operation, series = OPERATIONS[type(request)], Series(self, namespace, clone(request))
        if request_id := getattr(request, "request_id", ""):
            method = operation.method
            digest = request_ids.fingerprint(method, request)
            earlier = series.read(lambda txn: request_ids.recall(txn, method, request_id, digest))
            if earlier is not None:
                return earlier
        return cast(Message, operation.handler(series, request))

    def cache(self, kind: type[C]) -> C:
        with self._lock:
            if kind not in self._caches:
                self._caches[kind] = kind(self.place)
            return cast(C, self._caches[kind])

    def close(self) -> None:
        while self._caches:
            self._caches.popitem()[1].close()


@dataclass(frozen=True)
class Series:
    """What the handler of a `series_operation` is given in place of a transaction."""

    _runner: SeriesRunner
    namespace: str
    _request: Message

    @property
    def place(self) -> Path | DatabaseUrl:
        return self._runner.place

    def read(self, work: Callable[[ReadTxn], T]) -> T:
        """Runs `work` on a new snapshot."""
        runner = self._runner
        result: T = runner.on_snapshot(
            lambda snapshot: work(ReadTxn(snapshot, self.namespace, runner.now_ns()))
        )
        return result

    def write(self, work: Callable[[WriteTxn], M]) -> M:
        """Commits one part. Repeating the request after a crash must be able to finish the rest."""
        request = clone(self._request)
        request.ClearField("request_id")
        return self._commit(work, request)

    def finish(self, work: Callable[[WriteTxn], M]) -> M:
        """Commits the last part, whose result is what a retry of the request is given."""
        return self._commit(work, self._request)

    def cache(self, kind: type[C]) -> C:
        return self._runner.cache(kind)

    def _commit(self, work: Callable[[WriteTxn], M], request: Message) -> M:
        commit_to_finishing()  # Once it has begun to write, it goes on if its caller leaves.
        part = Operation(OPERATIONS[type(request)].method, lambda txn, _: work(txn), None)
        result = self._runner.submit_write(self.namespace, part, request).result()
        # Only the first commit is fenced, as it may have deleted the lease itself.
        self._request.ClearField("fence")
        return cast(M, result)
