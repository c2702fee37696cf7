"""Read, change, write: the write is guarded by the revision read, and a conflict starts over."""

import asyncio
import inspect
import random
import time
from collections.abc import Callable, Mapping
from typing import Any, cast

from google.protobuf.message import Message

from sessiondb_common.requests import build_request
from sessiondb_engine.core.protobufs import M, clone
from sessiondb_engine.errors import Conflict, InvalidArgument
from sessiondb_proto.v1.critic_pb2 import SetCriticRequest
from sessiondb_proto.v1.goals_pb2 import SetGoalRequest
from sessiondb_proto.v1.sessions_pb2 import GetSessionRequest
from sessiondb_proto.v1.tasks_pb2 import GetTasksRequest, SaveTasksRequest

from ._transports.base import Transport

_FIRST_PAUSE_SECONDS = 0.002
_LONGEST_PAUSE_SECONDS = 0.1

# By the name of the part, which is also the write's field for it.
_REQUESTS: dict[str, tuple[type[Message], type[Message]]] = {
    "goal": (GetSessionRequest, SetGoalRequest),
    "critic": (GetSessionRequest, SetCriticRequest),
    "tasks": (GetTasksRequest, SaveTasksRequest),
}


class Modification:
    def __init__(
        self, transport: Transport, part: str, session_id: str, change: Callable[[Any], object]
    ) -> None:
        if not callable(change) or inspect.iscoroutinefunction(change):
            raise InvalidArgument(
                "INVALID_FIELD", "change must be a plain function.", field="change"
            )
        self._transport = transport
        self._part = part
        self._change = change
        read_type, self._write_type = _REQUESTS[part]
        self._read = build_request(read_type, session_id=session_id)
        self._session_id = session_id
        self._give_up_at = time.monotonic() + transport.timeout_seconds
        self._pause_seconds = _FIRST_PAUSE_SECONDS

    def run(self, result_type: type[M]) -> M:
        while True:
            current = self._transport.call(self._read)
            write = self._write_for(current)
            try:
                return cast(M, self._transport.call(write) if write else current)
            except Conflict as conflict:
                time.sleep(self._pause_after(conflict))

    async def run_async(self, result_type: type[M]) -> M:
        while True:
            current = await self._transport.call_async(self._read)
            write = self._write_for(current)
            try:
                return cast(M, await self._transport.call_async(write) if write else current)
            except Conflict as conflict:
                await asyncio.sleep(self._pause_after(conflict))

    def _write_for(self, current: Any) -> Message | None:
        """None if there is nothing to change, or nothing changed."""
        if self._part != "tasks" and not current.HasField(self._part):
            return None
        old = current if self._part == "tasks" else getattr(current, self._part)
        new = clone(old)
        returned = self._change(new)
        if isinstance(returned, Mapping | type(old)):
            new = returned
        if new == old:
            return None
        fields = {"session_id": self._session_id, "expected_revision": current.revision}
        return build_request(self._write_type, **fields, **{self._part: new})

    def _pause_after(self, conflict: Conflict) -> float:
        if conflict.reason != "STALE_REVISION" or time.monotonic() >= self._give_up_at:
            raise conflict
        self._pause_seconds = min(2 * self._pause_seconds, _LONGEST_PAUSE_SECONDS)
        return random.uniform(0, self._pause_seconds)
