"""Calls that are refused, cancelled or abandoned, each of which could leave something behind."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import grpc

import sessiondb
from sessiondb._transports.multiplex import PATH
from sessiondb_engine.methods import BY_REQUEST_TYPE, BY_SNAKE_NAME
from sessiondb_proto.v1.critic_pb2 import TakePendingCriticFeedbackRequest
from sessiondb_proto.v1.multiplex_pb2 import MultiplexCall, MultiplexRequest
from sessiondb_proto.v1.transcripts_pb2 import ListMessagesRequest

from .harness import Failure, refused

_SESSION = "mishaps"
_MOMENT_SECONDS = 0.02


def register(db: sessiondb.Client) -> None:
    """For `serve --hooks`."""

    def veto(*_: object) -> None:
        raise ValueError("vetoed")

    db.add_hook("tasks_saved", veto)


def prepare(db: sessiondb.Client) -> None:
    db.create_session(session_id=_SESSION)
    db.set_critic(_SESSION, {"enabled": True})
    turns = [{"role": role, "content": "word " * 200} for role in ("user", "assistant")]
    db.append_messages(_SESSION, turns * 300)


class Mishaps:
    def __init__(self, target: str, chance: random.Random) -> None:
        self._target = target
        self._large = chance.randbytes(1 << 20)
        self._db = sessiondb.connect_async(target)
        self._channel = grpc.aio.insecure_channel(target)
        self.all: list[Callable[[], Awaitable[None]]] = [
            self._refused_writes,
            self._refused_reads,
            self._bad_bytes,
            self._cancelled_waits,
            self._cancelled_streams,
            self._abandoned_calls,
            self._cancelled_compaction,
            self._cancelled_callback,
            self._dropped_client,
        ]

    async def _refused_writes(self) -> None:
        with refused("SESSION_NOT_FOUND"):
            await self._db.put_value("k", self._large, session_id="missing")
        with refused("HOOK_REJECTED"):
            await self._db.save_tasks(_SESSION, {"plan": {"goal": "Vetoed"}})
        with refused("SESSION_NOT_FOUND"):
            async with self._db.batch() as batch:
                batch.put_value("k", self._large)
                batch.pop_message("missing")

    async def _refused_reads(self) -> None:
        with refused("SESSION_NOT_FOUND"):
            await self._db.get_session("missing")
        with refused("INVALID_CURSOR"):
            await self._db.read_events(cursor="nonsense", wait_seconds=1)

    async def _bad_bytes(self) -> None:
        malformed, with_an_unknown_field = b"\xff" * 1000, b"\xb8\x3e\x01"
        put_value: Any = self._channel.unary_unary(BY_SNAKE_NAME["put_value"].path)
        for body in (malformed, with_an_unknown_field):
            with suppress(grpc.aio.AioRpcError):
                await put_value(body)
                raise Failure("the server took bytes that are no request")

    async def _cancelled_waits(self) -> None:
        await _cancel_soon(self._db.take_pending_critic_feedback(_SESSION, wait_seconds=60))
        await _cancel_soon(anext(await self._db.watch(session_id=_SESSION)))

    async def _cancelled_streams(self) -> None:
        for name in ("watch", "watch_live_states"):
            watch: Any = self._channel.unary_stream(BY_SNAKE_NAME[name].path)
            stream = watch(b"")
            await stream.read()
            stream.cancel()

    async def _abandoned_calls(self) -> None:
        """A shared stream goes while one of its calls waits, and a large answer is unread."""
        take = TakePendingCriticFeedbackRequest(session_id=_SESSION, wait_seconds=60)
        calls = [
            MultiplexCall(
                number=number,
                method=BY_REQUEST_TYPE[type(request)].path,
                request=request.SerializeToString(),
            )
            for number, request in enumerate([take, ListMessagesRequest(session_id=_SESSION)])
        ]
        stream: Any = self._channel.stream_stream(PATH)()
        await stream.write(MultiplexRequest(calls=calls).SerializeToString())
        await asyncio.sleep(_MOMENT_SECONDS)
        stream.cancel()

    async def _cancelled_compaction(self) -> None:
        await _cancel_soon(self._db.compact(_SESSION, max_tokens=5_000, dry_run=True))

    async def _cancelled_callback(self) -> None:
        (await self._db.on("tasks_saved", print)).cancel()

    async def _dropped_client(self) -> None:
        await sessiondb.connect_async(self._target).get_stats()


async def _cancel_soon(call: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(call, _MOMENT_SECONDS)
