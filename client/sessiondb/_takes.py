"""Keeps the feedback that a cancelled take had already taken."""

import asyncio
import threading
import time
from collections import deque

from google.protobuf.message import Message

from sessiondb_engine.core.ids import uuid7
from sessiondb_engine.forking import ForkAware
from sessiondb_proto.v1.critic_pb2 import TakePendingCriticFeedbackRequest

from ._transports.base import Transport

_REMEMBERED_TAKES = 1024


class Takes(ForkAware):
    """A session's next take repeats the cancelled one's request id, and so gets its answer.

    A take that found nothing leaves its id unused.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cancelled: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_TAKES)
        self.follow_forks()

    def reset_in_child(self) -> None:
        """Or parent and child would both be given the same entry."""
        self._lock = threading.Lock()
        self._cancelled.clear()

    async def take(
        self, transport: Transport, request: TakePendingCriticFeedbackRequest
    ) -> Message:
        if request.HasField("ttl_seconds"):  # The store itself offers that entry again.
            return await transport.call_async(request)
        request.request_id = self._request_id_for(request.session_id)
        try:
            return await transport.call_async(request)
        except asyncio.CancelledError:
            with self._lock:
                self._cancelled.append((request.session_id, request.request_id))
            raise

    def _request_id_for(self, session_id: str) -> str:
        with self._lock:
            for index, (session, request_id) in enumerate(self._cancelled):
                if session == session_id:
                    del self._cancelled[index]
                    return request_id
        return uuid7(time.time_ns())
