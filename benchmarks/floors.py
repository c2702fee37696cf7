"""What the parts cost with no sessiondb around them. No call of ours can be quicker."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import grpc
import uvloop

from . import servers
from .contest import Score
from .messages import MESSAGE_CHARACTERS
from .tables import markdown


async def measure(scratch: Path, rounds: int) -> str:
    syncs, handed_over, echoes = Score(), Score(), Score()
    requests: SimpleQueue[bytes | None] = SimpleQueue()
    with (
        (scratch / "bare").open("wb") as file,
        servers.socket_path() as path,
        servers.child(sys.executable, "-m", __name__, path) as server,
        grpc.insecure_channel(servers.first_line(server)) as channel,
    ):
        stream: Any = channel.stream_stream("/floor/Echo")
        answers = stream(iter(requests.get, None))

        def overwrite() -> None:
            os.pwrite(file.fileno(), bytes(MESSAGE_CHARACTERS), 0)
            getattr(os, "fdatasync", os.fsync)(file.fileno())

        async def sync() -> None:
            overwrite()

        async def echo() -> None:
            requests.put(b"")
            next(answers)

        for _ in range(rounds):
            await syncs.time([sync])
            await handed_over.time([lambda: asyncio.to_thread(overwrite)])
            await echoes.time([echo])
        requests.put(None)
    rows = [
        ["A write in place and one sync", str(syncs)],
        ["The same on a thread, awaited from asyncio", str(handed_over)],
        ["An empty echo on a gRPC stream to a Python server", str(echoes)],
    ]
    return markdown(["Floor", "Rate"], rows)


async def _serve_echoes(target: str) -> None:
    async def echo(requests: AsyncIterator[bytes], context: object) -> AsyncIterator[bytes]:
        async for request in requests:
            yield request

    methods: dict[str, Any] = {"Echo": grpc.stream_stream_rpc_method_handler(echo)}
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("floor", methods)])
    server.add_insecure_port(target)
    await server.start()
    print(target, flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    uvloop.run(_serve_echoes(f"unix:{sys.argv[1]}"))
