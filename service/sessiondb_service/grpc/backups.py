"""Answers the Backup RPC. A snapshot is held while the caller reads, so it must keep up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import closing
from urllib.parse import unquote

from google.protobuf.message import Message

from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import DeadlineExceeded, PermissionDenied, Unavailable
from sessiondb_engine.maintenance.backup_stream import BackupStream
from sessiondb_proto.v1.backups_pb2 import BackupPiece

from .authentication import Authenticator
from .calls import Call
from .grants import Grant

MAX_BACKUPS_AT_ONCE = 2
MAX_BACKUP_STALL_SECONDS = 60

# Returns whether the caller is still there.
Send = Callable[[Message], Awaitable[bool]]

logger = logging.getLogger("sessiondb")


class BackupSender:
    """Used on the event loop alone."""

    def __init__(self, engine: Engine, authenticator: Authenticator) -> None:
        self._engine = engine
        self._authenticator = authenticator
        self._under_way = 0

    async def answer(self, call: Call, grant: Grant, send: Send) -> None:
        if grant.policy is not None:
            raise PermissionDenied(
                "FIELD_REDACTED",
                "A backup would reveal the fields that this server or token redacts. Use a token "
                "and a server that redact nothing, or back up the store's own folder or database.",
            )
        if self._under_way >= MAX_BACKUPS_AT_ONCE:
            raise Unavailable(
                "OVERLOADED",
                f"The server is sending {MAX_BACKUPS_AT_ONCE} backups, which is its limit. Try "
                "again when one has ended.",
                limit=MAX_BACKUPS_AT_ONCE,
            )
        facts = {"token_id": call.token_id, "peer": unquote(call.peer())}
        logger.info("Sending a backup", extra={"facts": facts})
        self._under_way += 1
        try:
            with closing(BackupStream(self._engine.read_snapshot)) as pieces:
                while data := await asyncio.to_thread(next, pieces, b""):
                    if call.secret is not None:  # It may have been revoked meanwhile.
                        await self._authenticator.grant_for(call.secret)
                    if not await _in_time(send(BackupPiece(data=data))):
                        return
            call.code = "OK"
        finally:
            self._under_way -= 1


async def _in_time(sending: Awaitable[bool]) -> bool:
    try:
        return await asyncio.wait_for(sending, MAX_BACKUP_STALL_SECONDS)
    except TimeoutError:
        raise DeadlineExceeded(
            "BACKUP_STALLED",
            f"The server gave up the backup, as none of it was read for {MAX_BACKUP_STALL_SECONDS} "
            "s. Write it somewhere faster, and move it from there.",
        ) from None
