"""The records of tool calls, and the snapshots, that go with TARS messages."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb._formats.findings import Fields
from sessiondb.types import Message, Session
from sessiondb_engine.domains.transcripts.messages import holds_own_call, is_cut_summary
from sessiondb_engine.providers.call_ids import call_id

from ..compactions import as_snapshot
from ..tool_uses import describe_call, describe_result

if TYPE_CHECKING:
    from sessiondb._batch import Batch


def record_accounts(batch: "Batch", session: Session, messages: Sequence[Message]) -> None:
    # A fork's copy of a message has the same id, so it names the same call.
    family = session.root_session_id or session.id
    uses = [_tool_use(each, family) for each in messages if holds_own_call(each)]
    snapshots = [
        as_snapshot(each.content, _time(each)) for each in filter(is_cut_summary, messages)
    ]
    if uses or snapshots:
        batch.import_session_parts(session.id, tool_calls=uses, snapshots=snapshots)


def _tool_use(message: Message, family: str) -> Fields:
    record_id = call_id(message.tool_call_id, family, message.id)
    return {
        **describe_call(record_id, message.tool_name, message.tool_args),
        **describe_result(message.content, message.tool_is_error),
        "timestamp": _time(message),
    }


def _time(message: Message) -> Timestamp | None:
    return message.timestamp if message.HasField("timestamp") else None
