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
from ._batch import AsyncBatch, Batch
from ._client import Client, connect
from ._deferred import Deferred
from ._hooks import Subscription, Transaction
from ._json_form import to_json
from ._leases.held import AsyncHeldLease, HeldLease
from ._listing import AsyncListing, Listing
from ._live_watch import AsyncLiveWatch, LiveWatch
from ._model_request import ModelRequest
from ._providers import to_anthropic, to_openai
from ._watch import AsyncWatch, Watch

__all__ = [
    "AlreadyExists",
    "AsyncBatch",
    "AsyncClient",
    "AsyncHeldLease",
    "AsyncListing",
    "AsyncLiveWatch",
    "AsyncWatch",
    "Batch",
    "Change",
    "Client",
    "Conflict",
    "DataLoss",
    "DeadlineExceeded",
    "Deferred",
    "Error",
    "FailedPrecondition",
    "HeldLease",
    "Internal",
    "InvalidArgument",
    "LimitExceeded",
    "Listing",
    "LiveWatch",
    "ModelRequest",
    "NotFound",
    "OutOfRange",
    "PermissionDenied",
    "Subscription",
    "Transaction",
    "Unauthenticated",
    "Unavailable",
    "Watch",
    "connect",
    "connect_async",
    "to_anthropic",
    "to_json",
    "to_openai",
    "types",
]
