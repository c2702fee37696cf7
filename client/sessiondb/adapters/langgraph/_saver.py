"""The checkpoint saver."""

import asyncio
import builtins
import heapq
import json
import random
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint import base
from langgraph.checkpoint.base import (
    ChannelVersions,
    CheckpointMetadata,
    CheckpointTuple,
    DeltaChannelHistory,
    get_checkpoint_id,
)
from langgraph.checkpoint.serde.base import SerializerProtocol

from sessiondb import InvalidArgument

from .._shared.connection import Connection, Database
from .._shared.owners import owner_function
from . import _chunks, _rows, _serializing
from ._closing import Closing
from ._commits import Step
from ._removal import Choice, remove_checkpoints
from ._rows import Checkpoint, Entry, Write
from ._thread import Removed, Status, Thread, all_threads
from ._transcript import Follower
from ._writing import add_rows, checkpoint_row, copy_rows

_STRATEGIES = ("keep_latest", "delete")
_REMEMBERED_THREADS = 4_096


class Saver(Closing, base.BaseCheckpointSaver[str]):
    """Keeps a LangGraph graph's checkpoints. Pass it to `compile(checkpointer=…)`.

    It stands in for `SqliteSaver`. Each thread is the session with the same id. Any thread and any
    event loop may call it.

    Args:
        db: A target as `sessiondb.connect` takes it, or an open client.
        serde: By default LangGraph's own serializer.
        owner: The user that the threads belong to, or a function that finds one in a run's config.
    """

    def __init__(
        self,
        db: Database,
        *,
        serde: SerializerProtocol | None = None,
        owner: str | Callable[[RunnableConfig], str | None] | None = None,
    ) -> None:
        super().__init__(serde=serde)
        self._owner_of = owner_function(owner)
        self._connection = Connection(db)
        self._db = self._connection.sync
        # How this saver last left each thread, by id.
        self._statuses: dict[str, Status] = {}

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        thread, namespace = self._locate(config)
        while entry := thread.find(namespace, get_checkpoint_id(config)):
            with suppress(Removed):
                return self._tuple(thread, entry)
        return None

    def list(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> Iterator[CheckpointTuple]:
        found = self._matching(config, filter or {}, get_checkpoint_id(before) if before else None)
        return islice(found, None if limit is None else max(limit, 0))

    def put(
        self,
        config: RunnableConfig,
        checkpoint: base.Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return self._prepare_put(config, checkpoint, metadata)()

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        self._prepare_writes(config, writes, task_id, task_path)()

    def delete_thread(self, thread_id: str) -> None:
        """Deletes its session, with the transcript and all else that the session holds."""
        thread = Thread(self._db, thread_id)
        if thread.status():
            self._db.delete_session(thread.session_id)

    def delete_for_runs(self, run_ids: Sequence[str]) -> None:
        """Spares a checkpoint while another run's delta channel is rebuilt from it."""
        doomed = set(_ids(run_ids, "run_ids")) - {""}
        for thread in all_threads(self._db) if doomed else ():
            if thread.get(sorted(doomed), _rows.RUNS):
                self._remove(thread, lambda found: {c.id for c in found if c.run_id not in doomed})

    def copy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        source, target = Thread(self._db, source_thread_id), Thread(self._db, target_thread_id)
        rows = copy_rows(source, target) if source.id != target.id else []
        if roots := [row for row in rows if isinstance(row, Checkpoint) and not row.namespace]:
            with suppress(Removed):  # The target has already moved on.
                follower = Follower(target, roots[-1], target.read(roots[-1:])[0], is_copy=True)
                add_rows(target, [], {}, follower.plan)

    def prune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        """`keep_latest` also keeps the ancestors that a delta channel is rebuilt from."""
        if strategy not in _STRATEGIES:
            problem = f"strategy is {strategy!r}. Choose from: {', '.join(_STRATEGIES)}."
            raise InvalidArgument("INVALID_FIELD", problem, field="strategy")
        for thread_id in _ids(thread_ids, "thread_ids"):
            if strategy == "delete":
                self.delete_thread(thread_id)
            else:
                self._remove(Thread(self._db, thread_id), lambda found: {c.id for c in found[:1]})

    def get_delta_channel_history(
        self, *, config: RunnableConfig, channels: Sequence[str]
    ) -> Mapping[str, DeltaChannelHistory]:
        thread, namespace = self._locate(config)
        wanted_id = get_checkpoint_id(config)
        while channels and (target := thread.find(namespace, wanted_id)):
            with suppress(Removed):
                history = self._history(thread, target.checkpoint, channels)
                # A prune takes a checkpoint before its ancestors, so none of them was missed.
                if thread.find(namespace, target.checkpoint.id):
                    return history
        if channels and wanted_id and (status := thread.status()) and status.was_pruned:
            raise thread.history_pruned(wanted_id)
        return {channel: {"writes": []} for channel in channels}

    def get_next_version(self, current: str | None, channel: None) -> str:
        # As LangGraph's own savers write them, so that imported threads carry on in order.
        number = 0 if current is None else int(str(current).partition(".")[0])
        return f"{number + 1:032}.{random.getrandbits(32):08x}"

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, config)

    async def alist(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> AsyncIterator[CheckpointTuple]:
        tuples = self.list(config, filter=filter, before=before, limit=limit)
        while found := await asyncio.to_thread(lambda: next(tuples, None)):
            yield found

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: base.Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return await asyncio.to_thread(self._prepare_put(config, checkpoint, metadata))

    async def aput_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        await asyncio.to_thread(self._prepare_writes(config, writes, task_id, task_path))

    async def adelete_thread(self, thread_id: str) -> None:
        await asyncio.to_thread(self.delete_thread, thread_id)

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        await asyncio.to_thread(self.delete_for_runs, run_ids)

    async def acopy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        await asyncio.to_thread(self.copy_thread, source_thread_id, target_thread_id)

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        await asyncio.to_thread(self.prune, thread_ids, strategy=strategy)

    async def aget_delta_channel_history(
        self, *, config: RunnableConfig, channels: Sequence[str]
    ) -> Mapping[str, DeltaChannelHistory]:
        read = self.get_delta_channel_history
        return await asyncio.to_thread(read, config=config, channels=channels)

    def _locate(self, config: RunnableConfig, owner: str | None = None) -> tuple[Thread, str]:
        options = config.get("configurable") or {}
        if options.get("thread_id") is None:
            problem = "The config has no thread_id. Pass {'configurable': {'thread_id': ...}}."
            raise InvalidArgument("INVALID_FIELD", problem, field="thread_id")
        return Thread(self._db, options["thread_id"], owner), options.get("checkpoint_ns") or ""

    def _prepare_put(
        self, config: RunnableConfig, checkpoint: base.Checkpoint, metadata: CheckpointMetadata
    ) -> Callable[[], RunnableConfig]:
        """Serializes at once, before the event loop's other tasks can change the state."""
        thread, namespace = self._locate(config, self._owner_of(config))
        checkpoint_id, parent_id = checkpoint["id"], get_checkpoint_id(config)
        metadata = base.get_checkpoint_metadata(config, metadata)
        serialized = _serializing.dump_checkpoint(self.serde, checkpoint)
        serialized_metadata = self.serde.dumps_typed(metadata)
        empty = _empty_channels(checkpoint)

        def store() -> RunnableConfig:
            chunks: dict[str, bytes] = {}
            row = checkpoint_row(
                namespace,
                checkpoint_id,
                parent_id,
                serialized,
                metadata,
                serialized_metadata,
                chunks,
            )
            follower = Follower(thread, row, serialized[1])
            needs_parent = bool(parent_id) and any(name in empty for name in row.delta_channels)

            def plan(status: Status) -> Sequence[Step]:
                if needs_parent and status.was_pruned and not thread.find(namespace, parent_id):
                    raise thread.history_pruned(row.parent_id)
                return follower.plan(status)

            status = add_rows(thread, [row], chunks, plan, self._statuses.get(thread.id))
            if len(self._statuses) >= _REMEMBERED_THREADS:
                self._statuses.clear()
            self._statuses[thread.id] = follower.status_after(status)
            return _config(config["configurable"]["thread_id"], namespace, checkpoint_id)

        return store

    def _prepare_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str,
    ) -> Callable[[], None]:
        thread, namespace = self._locate(config, self._owner_of(config))
        place = (namespace, str(config["configurable"]["checkpoint_id"]), task_id)
        serialized = [(channel, *self.serde.dumps_typed(value)) for channel, value in writes]

        def store() -> None:
            chunks: dict[str, bytes] = {}
            rows = []
            for index, (channel, encoding, data) in enumerate(serialized):
                position = base.WRITES_IDX_MAP.get(channel, index)
                outline = _chunks.split(bytes(data), chunks)
                rows.append(Write(*place, position, task_path, channel, encoding, outline))
            if rows:
                add_rows(thread, rows, chunks, remembered=self._statuses.get(thread.id))

        return store

    def _matching(
        self, config: RunnableConfig | None, wanted: Mapping[str, Any], before_id: str | None
    ) -> Iterator[CheckpointTuple]:
        options = (config or {}).get("configurable") or {}
        thread_id, given_namespace = options.get("thread_id"), options.get("checkpoint_ns")

        def places(thread: Thread, namespace: str) -> Iterator[tuple[str, str, Thread]]:
            if only_id := options.get("checkpoint_id"):
                ids = iter([only_id] if before_id is None or only_id < before_id else [])
            else:
                ids = thread.checkpoint_ids(namespace, before_id)
            return ((checkpoint_id, namespace, thread) for checkpoint_id in ids)

        streams = [
            places(thread, namespace)
            for thread in (
                all_threads(self._db) if thread_id is None else [Thread(self._db, thread_id)]
            )
            for namespace in (thread.namespaces() if given_namespace is None else [given_namespace])
        ]
        for checkpoint_id, namespace, thread in heapq.merge(
            *streams, key=lambda p: p[0], reverse=True
        ):
            while entry := thread.find(namespace, checkpoint_id):
                metadata = self._metadata(entry.checkpoint) if wanted else {}
                with suppress(Removed):
                    if all(metadata.get(key) == value for key, value in wanted.items()):
                        yield self._tuple(thread, entry)
                    break

    def _tuple(self, thread: Thread, entry: Entry) -> CheckpointTuple:
        row, writes = entry
        checkpoint, *values = self._load(thread, [row, *writes])
        return CheckpointTuple(
            config=_config(thread.id, row.namespace, row.id),
            checkpoint=checkpoint,
            metadata=self._metadata(row),
            parent_config=_config(thread.id, row.namespace, row.parent_id)
            if row.parent_id
            else None,
            pending_writes=[(w.task_id, w.channel, v) for w, v in zip(writes, values, strict=True)],
        )

    def _history(
        self, thread: Thread, target: Checkpoint, channels: Sequence[str]
    ) -> dict[str, DeltaChannelHistory]:
        history: dict[str, DeltaChannelHistory] = {name: {"writes": []} for name in channels}
        unseeded = set(channels)
        replayed: builtins.list[Write] = []
        for ancestor, writes in thread.lineage(target.namespace, target.parent_id):
            replayed += [write for write in reversed(writes) if write.channel in unseeded]
            values = self._load(thread, [ancestor])[0]["channel_values"]
            for name in unseeded.intersection(values):
                history[name]["seed"] = values[name]
                unseeded.remove(name)
            if not unseeded:
                break
        replayed.reverse()
        for write, value in zip(replayed, self._load(thread, replayed), strict=True):
            history[write.channel]["writes"].append((write.task_id, write.channel, value))
        return history

    def _remove(self, thread: Thread, choose: Choice) -> None:
        remove_checkpoints(
            thread, choose, lambda row: _empty_channels(self._load(thread, [row])[0])
        )

    def _load(self, thread: Thread, rows: Sequence[_rows.Row]) -> Sequence[Any]:
        serialized = zip(rows, thread.read(rows), strict=True)
        return [_serializing.load(self.serde, row.encoding, data) for row, data in serialized]

    def _metadata(self, row: Checkpoint) -> Any:
        if row.metadata_encoding == _rows.PLAIN_JSON:
            return json.loads(row.metadata)
        return self.serde.loads_typed((row.metadata_encoding, row.metadata))


def _config(thread_id: object, namespace: str, checkpoint_id: str) -> RunnableConfig:
    options = {"thread_id": thread_id, "checkpoint_ns": namespace, "checkpoint_id": checkpoint_id}
    return {"configurable": options}


def _empty_channels(checkpoint: base.Checkpoint) -> set[str]:
    return checkpoint["channel_versions"].keys() - checkpoint["channel_values"].keys()


def _ids(given: Sequence[str], field: str) -> list[str]:
    if isinstance(given, str):  # Each of its letters would be taken for an id.
        raise InvalidArgument("INVALID_FIELD", f"{field} must be a list, not str.", field=field)
    return [str(each) for each in given]
