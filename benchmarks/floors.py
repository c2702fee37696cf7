"""What the parts cost with no sessiondb around them. No call of ours can be quicker."""

import asyncio
import sys
from itertools import count
from pathlib import Path
from typing import Any

import grpc
import lmdb

from . import servers
from .contest import Score
from .messages import MESSAGE_CHARACTERS
from .tables import markdown


async def measure(scratch: Path, rounds: int) -> str:
    commits, calls = Score(), Score()
    keys, value = count(), bytes(MESSAGE_CHARACTERS)
    with (
        lmdb.open(str(scratch / "bare"), map_size=2**32, lib_version=0) as environment,
        servers.socket_path() as path,
        servers.child(sys.executable, "-m", __name__, path) as server,
        grpc.insecure_channel(servers.first_line(server)) as channel,
    ):
        empty: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary("/floor/Empty")

        async def commit() -> None:
            with environment.begin(write=True) as txn:
                txn.put(next(keys).to_bytes(8), value)

        async def call() -> None:
            empty(b"")

        for _ in range(rounds):
            await commits.time([commit])
            await calls.time([call])
    rows = [
        ["Bare LMDB: one row in a durable commit", str(commits)],
        ["An empty gRPC call to a Python server", str(calls)],
    ]
    return markdown(["Floor", "Rate"], rows)


async def _serve_empty_calls(target: str) -> None:
    async def answer(request: bytes, context: object) -> bytes:
        return b""

    methods: dict[str, Any] = {"Empty": grpc.unary_unary_rpc_method_handler(answer)}
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("floor", methods)])
    server.add_insecure_port(target)
    await server.start()
    print(target, flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    asyncio.run(_serve_empty_calls(f"unix:{sys.argv[1]}"))
