"""Each store behind the same two calls. The peers run as shipped, and as durably as we do."""

import signal
from collections.abc import AsyncIterator, Sequence, Sized
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final

from agents import SQLiteSession
from agents.extensions.memory import RedisSession, SQLAlchemySession
from redis.asyncio import Redis
from sqlalchemy.ext.asyncio import create_async_engine

import sessiondb
from sessiondb.adapters import openai_agents
from tools.postgres import Cluster

from . import servers
from .contest import SESSIONS, TAIL, Conversation, Opener

Opened = AsyncIterator[list[Conversation]]

_FORMAT: Final = "openai_responses"
# Room for about as many of the seeded messages as a peer reads.
_BUDGET = 20_000


@asynccontextmanager
async def _through_clients(targets: Sequence[str | Path]) -> Opened:
    """The sessions are dealt out among the targets."""
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(sessiondb.connect_async(t)) for t in targets]

        async def start(db: sessiondb.AsyncClient) -> Conversation:
            session_id = (await db.create_session()).id

            async def model_input() -> Sized:
                request = await db.build_request(session_id, format=_FORMAT, max_tokens=_BUDGET)
                items: Sized = request["input"]
                return items

            return Conversation(
                partial(db.append_messages, session_id),
                partial(db.list_messages, session_id, last=TAIL),
                partial(db.append_items, session_id, format=_FORMAT),
                model_input,
            )

        yield [await start(clients[n % len(clients)]) for n in range(SESSIONS)]


def _through_sessions(sessions: Sequence[Any]) -> list[Conversation]:
    return [Conversation(each.add_items, partial(each.get_items, TAIL)) for each in sessions]


@asynccontextmanager
async def embedded(folder: Path) -> Opened:
    async with _through_clients([folder / "store"]) as conversations:
        yield conversations


@asynccontextmanager
async def blocking(folder: Path) -> Opened:
    """The blocking client, as in a program without asyncio and so without its signal handler."""

    def start(db: sessiondb.Client) -> Conversation:
        session_id = db.create_session().id

        async def append(messages: list[Any]) -> None:
            db.append_messages(session_id, messages)

        async def tail() -> Sized:
            return list(db.list_messages(session_id, last=TAIL))

        return Conversation(append, tail)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with sessiondb.connect(folder / "store") as db:
            yield [start(db) for _ in range(SESSIONS)]
    finally:
        signal.signal(signal.SIGINT, handler)


@asynccontextmanager
async def adapter(folder: Path) -> Opened:
    async with sessiondb.connect_async(folder / "store") as db:
        yield _through_sessions([openai_agents.Session(str(n), db) for n in range(SESSIONS)])


@asynccontextmanager
async def sidecar(folder: Path) -> Opened:
    with servers.sidecar(folder / "store") as (target, _):
        async with _through_clients([target]) as conversations:
            yield conversations


def servers_on(cluster: Cluster, count: int) -> Opener:
    @asynccontextmanager
    async def opened(folder: Path) -> Opened:
        url = cluster.new_store_url()
        async with AsyncExitStack() as stack:
            targets = [stack.enter_context(servers.sidecar(url))[0] for _ in range(count)]
            yield await stack.enter_async_context(_through_clients(targets))

    return opened


@asynccontextmanager
async def sqlite(folder: Path) -> Opened:
    sessions = [SQLiteSession(str(n), folder / "sessions.db") for n in range(SESSIONS)]
    try:
        yield _through_sessions(sessions)
    finally:
        for session in sessions:
            session.close()


@asynccontextmanager
async def redis(folder: Path) -> Opened:
    with servers.redis(folder) as path:
        async with Redis(unix_socket_path=str(path)) as client:
            sessions = [RedisSession(str(n), redis_client=client) for n in range(SESSIONS)]
            yield _through_sessions(sessions)


def sqlalchemy_on(cluster: Cluster) -> Opener:
    @asynccontextmanager
    async def opened(folder: Path) -> Opened:
        engine = create_async_engine(
            cluster.url.replace("postgresql:", "postgresql+asyncpg:"),
            pool_size=SESSIONS,
            connect_args={"server_settings": {"search_path": cluster.new_schema()}},
        )
        try:
            await SQLAlchemySession("0", engine=engine, create_tables=True).get_items(1)
            yield _through_sessions(
                [SQLAlchemySession(str(n), engine=engine) for n in range(SESSIONS)]
            )
        finally:
            await engine.dispose()

    return opened
