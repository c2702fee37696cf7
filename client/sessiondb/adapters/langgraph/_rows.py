"""The stored form of a thread: which values its session has, and what is in them.

langgraph / thread                            the thread's own id, and whether it was ever pruned
langgraph / lease                             present while checkpoints are being removed
langgraph / shown                             the checkpoint that the transcript follows
langgraph / run / RUN                         present if a checkpoint has this run id
langgraph / chunk / NAME                      see _chunks.py
langgraph / checkpoint / NS / ID              a Checkpoint
langgraph / checkpoint / NS / ID / TASK / N   a Write

Read backwards, a checkpoint's writes come just before it. So one scan gets both, and a reader that
finds the checkpoint has seen the writes from before any prune.
"""

from typing import NamedTuple

import ormsgpack

from sessiondb.types import Value

from ._chunks import Outline

ROOT = "langgraph"
THREAD, LEASE, SHOWN = "thread", "lease", "shown"
RUNS = (ROOT, "run")
CHUNKS = (ROOT, "chunk")
CHECKPOINTS = (ROOT, "checkpoint")
CHECKPOINT_KEY_PARTS = len(CHECKPOINTS) + 2

# The encoding of imported metadata, which no serializer wrote.
PLAIN_JSON = ""


class Checkpoint(NamedTuple):
    namespace: str
    id: str
    parent_id: str
    encoding: str
    outline: Outline
    metadata_encoding: str
    metadata: bytes
    run_id: str
    delta_channels: list[str]
    # Kept only because a later checkpoint replays its writes. Its own state cannot be rebuilt.
    is_remnant: bool = False

    @property
    def key(self) -> tuple[str, ...]:
        return (*CHECKPOINTS, self.namespace, self.id)

    def encode(self) -> bytes:
        return ormsgpack.packb(list(self[2:]))


class Write(NamedTuple):
    namespace: str
    checkpoint_id: str
    task_id: str
    # Negative for the special channels, where a later write replaces an earlier one.
    position: int
    task_path: str
    channel: str
    encoding: str
    outline: Outline

    @property
    def key(self) -> tuple[str, ...]:
        return (*CHECKPOINTS, self.namespace, self.checkpoint_id, self.task_id, str(self.position))

    def encode(self) -> bytes:
        return ormsgpack.packb(list(self[4:]))


Row = Checkpoint | Write


class Entry(NamedTuple):
    checkpoint: Checkpoint
    writes: list[Write]


def decode(value: Value) -> Row:
    namespace, checkpoint_id, *rest = value.key[len(CHECKPOINTS) :]
    fields = ormsgpack.unpackb(value.data)
    if rest:
        return Write(namespace, checkpoint_id, rest[0], int(rest[1]), *fields)
    return Checkpoint(namespace, checkpoint_id, *fields)
