"""Runs one request in a transaction: request id, handler, hooks. All of it happens, or none."""

import logging
from typing import Any

from google.protobuf.message import Message

from .. import limits
from ..errors import Error, FailedPrecondition, Internal, InvalidArgument
from ..methods import BY_REQUEST_TYPE
from . import request_ids
from .hooks import Change, Hook
from .operations import OPERATIONS, Operation
from .txn import ReadTxn, WriteTxn

_MAX_HOOK_MESSAGE_CHARACTERS = 300

logger = logging.getLogger("sessiondb")


def execute(txn: WriteTxn, operation: Operation, request: Any) -> Message:
    request_id = request.request_id if operation.method.writes else ""
    if request_id:
        digest = request_ids.fingerprint(operation.method, request)
        earlier = request_ids.recall(txn, operation.method, request_id, digest)
        if earlier is not None:
            return earlier

    mark = txn.buffer.mark()
    try:
        response: Message = operation.handler(txn, request)
        if txn.unhooked:
            _run_hooks(txn)
        if request_id and txn.buffer.mark() != mark:
            request_ids.remember(txn, request_id, digest, response)
    except BaseException:
        txn.buffer.rollback(mark)
        txn.unhooked = []
        raise
    return response


def prepare(txn: ReadTxn, operation: Operation, request: Any) -> Operation:
    """Does the long part of a lengthy write. Returns what is left for the writer."""
    method, request_id = operation.method, request.request_id
    # A retry must get its first answer, even if the work could not be done again now.
    earlier = request_id and request_ids.recall(
        txn, method, request_id, request_ids.fingerprint(method, request)
    )
    finish = (lambda _: earlier) if earlier else operation.handler(txn, request)
    return Operation(method, lambda write_txn, _: finish(write_txn), None)


def execute_nested(txn: WriteTxn, request: Message) -> Message:
    """Runs a request for a batch or a hook, while the write lock is held."""
    method = BY_REQUEST_TYPE[type(request)]
    if method.streams or method.lengthy or method.wait_seconds(request) or method.name == "Batch":
        raise InvalidArgument(
            "NOT_IN_TRANSACTION",
            f"{method.name} cannot run inside a batch or a hook"
            f"{' with wait_seconds' * method.can_wait}. Call it on its own.",
        )
    return execute(txn, OPERATIONS[type(request)], request)


def as_error(exception: BaseException) -> Error:
    """What a caller is told. The text of an unexpected exception may hold stored data."""
    if isinstance(exception, Error):
        return exception
    logger.error("A request failed unexpectedly", exc_info=exception)
    error = Internal(
        "INTERNAL",
        f"sessiondb failed with an unexpected {type(exception).__name__}. This is a bug; the log "
        "of the process that holds the store has the details.",
    )
    error.__cause__ = exception
    return error


def _run_hooks(txn: WriteTxn) -> None:
    if txn.hook_depth == limits.MAX_HOOK_DEPTH:
        raise FailedPrecondition(
            "HOOK_LOOP",
            f"Hooks set one another off {limits.MAX_HOOK_DEPTH} times over. Nothing was written. "
            "Make each hook return early when its own write comes back to it.",
        )
    changes, txn.unhooked = txn.unhooked, []
    txn.hook_depth += 1
    try:
        for change in changes:
            for hook in txn.hooks.matching(txn.namespace, change.event.kind):
                _run_hook(txn, hook, change)
    finally:
        txn.hook_depth -= 1


def _run_hook(txn: WriteTxn, hook: Hook, change: Change) -> None:
    try:
        hook.run(lambda request: execute_nested(txn, request), change)
    except Error:
        raise
    except BaseException as veto:
        said = str(veto)[:_MAX_HOOK_MESSAGE_CHARACTERS]
        raise FailedPrecondition(
            "HOOK_REJECTED",
            f"The hook {hook.name} refused {change.kind}, so nothing was written. "
            f"{type(veto).__name__}: {said}",
            hook=hook.name,
        ) from veto
