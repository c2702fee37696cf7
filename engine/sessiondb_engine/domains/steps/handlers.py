"""Beginning, finishing and resolving steps."""

from sessiondb_engine.core import leases, paging
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.operations import operation, waiting_operation
from sessiondb_engine.core.protobufs import clone, short_name
from sessiondb_engine.core.read_ahead import map_ahead
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, optional_id, require_known, require_revision
from sessiondb_engine.errors import Conflict, FailedPrecondition, InvalidArgument, quote
from sessiondb_engine.storage.interface import Row
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import StepRecord
from sessiondb_proto.v1 import steps_pb2 as pb
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_STEP, Lease

from ..leases.changes import on_release
from ..sessions.records import load_session
from .calls import same_arguments
from .records import STEPS, as_of_now, load_step, open_steps, revised, store_step

_WORTH_WAITING_FOR = (pb.STEP_STATUS_AWAITING_APPROVAL, pb.STEP_STATUS_RUNNING)
# The statuses that each resolution applies to, and the one that it leads to.
_RESOLUTIONS = {
    pb.STEP_RESOLUTION_DONE: ([pb.STEP_STATUS_UNKNOWN], pb.STEP_STATUS_DONE),
    pb.STEP_RESOLUTION_RETRY: ([pb.STEP_STATUS_UNKNOWN], pb.STEP_STATUS_NOT_BEGUN),
    pb.STEP_RESOLUTION_APPROVE: ([pb.STEP_STATUS_AWAITING_APPROVAL], pb.STEP_STATUS_NOT_BEGUN),
    pb.STEP_RESOLUTION_DENY: (
        [pb.STEP_STATUS_AWAITING_APPROVAL, pb.STEP_STATUS_NOT_BEGUN],
        pb.STEP_STATUS_DENIED,
    ),
}


def _wait_on(request: pb.BeginStepRequest, step: pb.Step) -> pb.BeginStepRequest | None:
    return request if step.status in _WORTH_WAITING_FOR and not step.should_run else None


@waiting_operation(retry=_wait_on)
def begin_step(txn: WriteTxn, request: pb.BeginStepRequest) -> pb.Step:
    record, terms = load_session(txn, request.session_id), leases.terms_of(request, txn.now_ns)
    old = load_step(txn, record, request.step_id)
    new, name = revised(old), optional_id(request.name, "name")
    step = new.step
    if step.revision:
        _require_same_call(step, name, request.arguments)
    else:
        step.name, step.arguments, step.idempotent = name, request.arguments, request.idempotent
        if request.needs_approval:
            step.status = pb.STEP_STATUS_AWAITING_APPROVAL
            return store_step(txn, record, None, new)
    may_repeat = step.status == pb.STEP_STATUS_UNKNOWN and step.idempotent
    if step.status != pb.STEP_STATUS_NOT_BEGUN and not may_repeat:
        return old.step

    own = Leases(txn, record, LEASE_KIND_STEP)
    own.revoke(txn, step.id)
    outer = leases.find_held(txn, txn.fence[-1]) if txn.fence else None
    # Under a lease that has expired, the step would be unknown from its first moment.
    if outer and leases.is_live(txn, outer) and not request.HasField("ttl_seconds"):
        lease = outer
    else:
        lease = own.grant(txn, step.id, terms)
    new.lease_id, step.status = lease.id, pb.STEP_STATUS_RUNNING
    step.holder = terms.holder if request.holder or not outer else outer.holder
    step.attempts = min(step.attempts + 1, 2**31 - 1)
    begun = store_step(txn, record, old.step, new)
    begun.MergeFrom(pb.Step(should_run=True, lease=lease))
    return begun


@operation
def finish_step(txn: WriteTxn, request: pb.FinishStepRequest) -> pb.Step:
    record = load_session(txn, request.session_id)
    old = load_step(txn, record, request.step_id)
    _require_attempt(txn, old, request.lease.id)
    lease = leases.find_held(txn, old.lease_id)
    # A batch may already have ended the lease that it is under, as by completing a task.
    if lease is None and old.lease_id not in txn.fence:
        raise leases.lost(txn, old.lease_id)
    if lease and (lease.kind, lease.name) == (LEASE_KIND_STEP, old.step.id):
        leases.finish(txn, lease)
    return store_step(txn, record, old.step, _ended(old, pb.STEP_STATUS_DONE, request))


@operation
def resolve_step(txn: WriteTxn, request: pb.ResolveStepRequest) -> pb.Step:
    require_known(request, "resolution", "resolution")
    if not request.resolution:
        raise invalid("resolution", "is missing. Give done, retry, approve or deny.")
    sources, target = _RESOLUTIONS[request.resolution]
    if target == pb.STEP_STATUS_NOT_BEGUN and (request.result or request.is_error):
        raise invalid("result", "is only for done and deny. Leave it out.")
    record = load_session(txn, request.session_id)
    old = load_step(txn, record, request.step_id)
    step = old.step
    require_revision(request, step.revision, f"Step {quote(step.id)}")
    if step.status not in sources or not step.revision:
        status = short_name(pb.StepStatus, step.status) if step.revision else "not recorded"
        raise FailedPrecondition(
            "STEP_MOVE_FORBIDDEN",
            f"Step {quote(step.id)} is {status}, and "
            f"{short_name(pb.StepResolution, request.resolution)} is for one that is "
            f"{short_name(pb.StepStatus, sources[0])}. Read it again to see what can be done.",
            status=short_name(pb.StepStatus, step.status),
        )
    Leases(txn, record, LEASE_KIND_STEP).revoke(txn, step.id)
    new = _ended(old, target, request)
    new.step.approved |= request.resolution == pb.STEP_RESOLUTION_APPROVE
    return store_step(txn, record, step, new)


@operation
def get_step(txn: ReadTxn, request: pb.GetStepRequest) -> pb.Step:
    return load_step(txn, load_session(txn, request.session_id), request.step_id).step


@operation
def list_steps(txn: ReadTxn, request: pb.ListStepsRequest) -> pb.ListStepsResponse:
    if unknown := [
        each for each in request.statuses if not each or each not in pb.StepStatus.values()
    ]:
        raise invalid("statuses", f"holds {unknown[0]}, which is no StepStatus. Use its values.")
    number = load_session(txn, request.session_id).number
    prefix = open_steps(number) if request.open_only else STEPS.key(number)
    start = max(prefix, just_after(paging.read_token(txn, request) or b""))

    def read(row: Row) -> tuple[bytes, pb.Step | None]:
        position, value = row
        stored = txn.follow(STEPS, value) if request.open_only else STEPS.decode(value)
        step = as_of_now(txn, stored).step
        return position, step if step.status in (request.statuses or [step.status]) else None

    rows = map_ahead(txn, read, txn.scan(start, end_of(prefix)))
    return paging.answer(txn, request, pb.ListStepsResponse(), rows)


@on_release(LEASE_KIND_STEP)
def _give_up(txn: WriteTxn, record: SessionRecord, lease: Lease) -> None:
    unknown = load_step(txn, record, lease.name)
    was_running = clone(unknown.step)
    was_running.status = pb.STEP_STATUS_RUNNING
    store_step(txn, record, was_running, revised(unknown))


def _require_attempt(txn: WriteTxn, stored: StepRecord, given_id: str) -> None:
    """Requires that the caller can be taken for the one who began the attempt under way."""
    step = stored.step
    if not step.attempts:
        raise FailedPrecondition(
            "STEP_NOT_BEGUN",
            f"Step {quote(step.id)} has not begun, so it has no result. Call begin_step first.",
            step_id=step.id,
        )
    if not stored.lease_id:
        problem = f"is already {short_name(pb.StepStatus, step.status)}"
    elif stored.lease_id in (given_id, *txn.fence) or (not given_id and step.attempts == 1):
        return
    else:
        problem = f"is at attempt {step.attempts}, and the call does not have that attempt's lease"
    raise Conflict(
        "LEASE_LOST",
        f"Step {quote(step.id)} {problem}. Nothing was written. Read it with get_step.",
        step_id=step.id,
        finished=0,
    )


def _ended(
    old: StepRecord, status: pb.StepStatus, request: pb.FinishStepRequest | pb.ResolveStepRequest
) -> StepRecord:
    new = revised(old)
    step = new.step
    step.status, step.result = status, request.result
    step.format, step.is_error = request.format, request.is_error
    return new


def _require_same_call(step: pb.Step, name: str, arguments: str) -> None:
    is_same = same_arguments(arguments, step.arguments)
    if name != step.name or not is_same:
        difference = "another name" if is_same else "other arguments"
        raise InvalidArgument(
            "STEP_ID_REUSED",
            f"Step {quote(step.id)} was begun with {difference}. "
            "Nothing was written. Repeat the call as it was, or give this one an id of its own.",
            step_id=step.id,
        )
