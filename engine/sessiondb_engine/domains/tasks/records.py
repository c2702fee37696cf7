"""The one way in which task state is read and written."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import from_text
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_revision, require_short
from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_proto.stored.v1.records_pb2 import PlanListing, SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..sessions.records import SESSIONS, load_session, store_session
from .derived import all_evidence, derive
from .normalise import normalise_tasks

TASKS = Table(Part.TASKS, SessionTasks)
VERDICTS = (pb.PROOF_STATE_PASSED, pb.PROOF_STATE_FAILED)


def load_tasks(txn: ReadTxn, record: SessionRecord) -> SessionTasks:
    value = txn.load(TASKS, TASKS.key(record.number))
    if value is None:
        value = SessionTasks()
        derive(value, marks=value)
    return value


def load_for_edit(txn: ReadTxn, request: Any) -> tuple[SessionRecord, SessionTasks]:
    """For a request that has a `session_id` and an `expected_revision`."""
    record = load_session(txn, request.session_id)
    value = load_tasks(txn, record)
    require_revision(request, value.revision, f"The task state of {quote(record.session.id)}")
    return record, value


@contextmanager
def editing_tasks(txn: WriteTxn, request: Any) -> Iterator[SessionTasks]:
    """Stores what the body does to the task state, unless that is nothing."""
    record, old = load_for_edit(txn, request)
    new = clone(old)
    yield new
    if new != old:
        store_tasks(txn, record, old, new)


def store_tasks(
    txn: WriteTxn,
    record: SessionRecord,
    old: SessionTasks,
    new: SessionTasks,
    restart_ids: bool = False,
) -> SessionTasks:
    """Normalises `new` in place, and stores it."""
    _prepare(new, marks=SessionTasks() if restart_ids else old)
    _require_independent_verdicts(old, new)
    _write(txn, record, old, new)
    return new


def adopt_tasks(txn: WriteTxn, record: SessionRecord, given: SessionTasks) -> None:
    """Gives a new session task state from elsewhere, whose verdicts are taken as they stand."""
    if not is_empty(given):
        new = clone(given)
        _prepare(new, marks=given)
        _write(txn, record, load_tasks(txn, record), new)


def is_empty(value: SessionTasks) -> bool:
    return not (value.tasks or value.HasField("plan") or value.HasField("contract"))


def _prepare(value: SessionTasks, marks: SessionTasks) -> None:
    limits.require_within(
        value.ByteSize(),
        limits.MAX_TASKS_BYTES,
        "The session's task state",
        "bytes",
        "Keep large output in files or values, and name it in the evidence.",
    )
    require_short(marks.next_task_id, "next_task_id")
    require_short(marks.next_evidence_id, "next_evidence_id")
    normalise_tasks(value)
    derive(value, marks)


def _require_independent_verdicts(old: SessionTasks, new: SessionTasks) -> None:
    earlier = {evidence.id: evidence for evidence in all_evidence(old)}
    for evidence in all_evidence(new):
        is_new_verdict = evidence.proof_state in VERDICTS and evidence != earlier.get(evidence.id)
        if is_new_verdict and (
            evidence.proof_origin != pb.PROOF_ORIGIN_INDEPENDENT_VERIFIER
            or evidence.verifier_id in ("", evidence.reporter_id)
        ):
            raise InvalidArgument(
                "VERDICT_NOT_INDEPENDENT",
                f"Evidence {quote(evidence.id)} can be passed or failed only with proof_origin "
                "independent_verifier and a verifier_id that is not its reporter_id. A worker's "
                "own result goes in `status`.",
                evidence_id=evidence.id,
            )


def _write(txn: WriteTxn, record: SessionRecord, old: SessionTasks, new: SessionTasks) -> None:
    new.revision = txn.next_revision
    txn.save(TASKS, TASKS.key(record.number), new)
    listing = _listing_of(new)
    if listing != _listing_in(record):
        record.ClearField("plan")
        record.MergeFrom(SessionRecord(plan=listing))
        store_session(txn, record)
    event = feed_pb2.Event(
        kind=feed_pb2.EVENT_KIND_TASKS_SAVED, session_id=record.session.id, tasks=new
    )
    txn.publish(event, old, new)


def _listing_of(value: SessionTasks) -> PlanListing | None:
    plan = value.plan
    time = from_text(trim(plan.updated_at)) or from_text(trim(plan.created_at))
    return PlanListing(active=value.plan_active, time=time) if trim(plan.goal) else None


def _listing_in(record: SessionRecord) -> PlanListing | None:
    return record.plan if record.HasField("plan") else None


@checks(SESSIONS)
def _check_listing(txn: ReadTxn, key: bytes, record: SessionRecord) -> Iterator[str]:
    if _listing_of(load_tasks(txn, record)) != _listing_in(record):
        yield "is listed with another plan than it has"
