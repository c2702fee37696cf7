"""Read, change, write: the write is guarded by the revision read, and a conflict starts over."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, cast

from google.protobuf.message import Message

from sessiondb_common.requests import build_request
from sessiondb_engine.core.protobufs import M, clone
from sessiondb_engine.errors import InvalidArgument
from sessiondb_proto.v1.critic_pb2 import SetCriticRequest
from sessiondb_proto.v1.goals_pb2 import SetGoalRequest
from sessiondb_proto.v1.sessions_pb2 import GetSessionRequest
from sessiondb_proto.v1.tasks_pb2 import GetTasksRequest, SaveTasksRequest

from ._backoff import retry_conflicts, retry_conflicts_async
from ._transports.base import Transport

_STALE = {"STALE_REVISION"}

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

    def run(self, result_type: type[M]) -> M:
        def attempt() -> Message:
            current = self._transport.call(self._read)
            write = self._write_for(current)
            return self._transport.call(write) if write else current

        return cast(M, retry_conflicts(attempt, _STALE, self._transport.timeout_seconds))

    async def run_async(self, result_type: type[M]) -> M:
        async def attempt() -> Message:
            current = await self._transport.call_async(self._read)
            write = self._write_for(current)
            return await self._transport.call_async(write) if write else current

        seconds = self._transport.timeout_seconds
        return cast(M, await retry_conflicts_async(attempt, _STALE, seconds))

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
