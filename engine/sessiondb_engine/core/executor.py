"""Runs one request in a transaction: request id, leases, handler, rules and hooks. All or none."""

import logging
from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message

from .. import limits
from ..errors import Error, FailedPrecondition, Internal, InvalidArgument
from ..methods import BY_REQUEST_TYPE
from . import leases, quotas, request_ids, rules
from .hooks import Change, Hook
from .operations import OPERATIONS, Operation
from .protobufs import clone
from .txn import ReadTxn, WriteTxn

_MAX_HOOK_MESSAGE_CHARACTERS = 300

logger = logging.getLogger("sessiondb")


def execute(txn: WriteTxn, operation: Operation, request: Any, alone: bool = True) -> Message:
    """A request that is not `alone` is part of another, which answers for its bytes."""
    request_id = ""
    fence: Sequence[str] = ()
    if operation.method.writes:
        request_id, fence = request.request_id, getattr(request, "fence", ())
    if request_id:
        digest = request_ids.fingerprint(operation.method, request)
        earlier = request_ids.recall(txn, operation.method, request_id, digest)
        if earlier is not None:
            return earlier

    mark, outer_fence, skips_rules = txn.buffer.mark(), txn.fence, txn.skips_rules
    try:
        if fence:
            request = _pass_fence(txn, request)
            txn.fence += tuple(fence)
        response: Message = operation.handler(txn, request)
        if txn.unhooked:
            _run_hooks(txn)
        for lease_id in fence:
            leases.note_if_finished(txn, lease_id)
        if (
            request_id
            and txn.buffer.mark() != mark
            and not _would_wait(operation, request, response)
        ):
            request_ids.remember(txn, request, digest, response)
        if alone and txn.get(quotas.GROWN_KEY) is not None:
            quotas.charge(txn, operation.method, request, mark)
    except BaseException:
        txn.buffer.rollback(mark)
        txn.unhooked = []
        raise
    finally:
        txn.fence, txn.skips_rules = outer_fence, skips_rules
    return response


def prepare(txn: ReadTxn, operation: Operation, request: Any) -> Operation:
    """Does the long part of a lengthy write. Returns what is left for the writer."""
    method, request_id = operation.method, request.request_id
    # A retry must get its first answer, even if the work could not be done again now.
    earlier = request_id and request_ids.recall(
        txn, method, request_id, request_ids.fingerprint(method, request)
    )
    if not earlier and getattr(request, "fence", None):
        request = _pass_fence(txn, request)  # The writer checks it again, inside the commit.
    finish = (lambda _: earlier) if earlier else operation.handler(txn, request)
    return Operation(method, lambda write_txn, _: finish(write_txn), None)


def execute_nested(txn: WriteTxn, request: Message, alone: bool = False) -> Message:
    """Runs a request for a batch or a hook, while the write lock is held."""
    method = BY_REQUEST_TYPE[type(request)]
    if method.streams or method.lengthy or method.wait_seconds(request) or method.name == "Batch":
        raise InvalidArgument(
            "NOT_IN_TRANSACTION",
            f"{method.name} cannot run inside a batch or a hook"
            f"{' with wait_seconds' * method.can_wait}. Call it on its own.",
        )
    return execute(txn, OPERATIONS[type(request)], request, alone)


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


def _pass_fence(txn: ReadTxn, request: Any) -> Message:
    """Requires the request's leases. Returns it without them, as they are no handler's business."""
    limits.require_within(
        len(request.fence), limits.MAX_FENCE_LEASES, "fence", "leases", "Use fewer."
    )
    for lease_id in request.fence:
        leases.require_held(txn, lease_id)
    bare: Message = clone(request)
    bare.ClearField("fence")
    return bare


def _would_wait(operation: Operation, request: Message, response: Message) -> bool:
    """An answer of "not yet" is not remembered, or a wait would be given it at every try."""
    return operation.retry is not None and operation.retry(request, response) is not None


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
            if txn.is_ruled(change.event.kind):
                rules.enforce(txn, change)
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
