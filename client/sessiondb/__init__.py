"""One transactional store for everything an AI agent keeps about a session.

with sessiondb.connect("./state") as db:
    session = db.create_session(title="Fix the parser")
    db.append_messages(session.id, [{"role": "user", "content": "It fails on empty input"}])
"""

from sessiondb_engine.core.hooks import Change
from sessiondb_engine.errors import (
    AlreadyExists,
    Conflict,
    DataLoss,
    DeadlineExceeded,
    Error,
    FailedPrecondition,
    Internal,
    InvalidArgument,
    LimitExceeded,
    NotFound,
    OutOfRange,
    PermissionDenied,
    Unauthenticated,
    Unavailable,
)

from . import types
from ._async_client import AsyncClient, connect_async
from ._client import Client, connect
from ._hooks import Subscription, Transaction
from ._providers import to_anthropic, to_openai

__all__ = [
    "AlreadyExists",
    "AsyncClient",
    "Change",
    "Client",
    "Conflict",
    "DataLoss",
    "DeadlineExceeded",
    "Error",
    "FailedPrecondition",
    "Internal",
    "InvalidArgument",
    "LimitExceeded",
    "NotFound",
    "OutOfRange",
    "PermissionDenied",
    "Subscription",
    "Transaction",
    "Unauthenticated",
    "Unavailable",
    "connect",
    "connect_async",
    "to_anthropic",
    "to_openai",
    "types",
]
