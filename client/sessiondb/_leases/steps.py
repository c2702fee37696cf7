"""What the two clients share of running a step."""

import json
from collections import OrderedDict
from typing import Any

from google.protobuf.message import Message

from sessiondb_engine.core.protobufs import short_name
from sessiondb_engine.core.text import whole_characters
from sessiondb_engine.errors import Conflict, Error, FailedPrecondition, InvalidArgument, quote
from sessiondb_proto.v1 import steps_pb2 as pb

_REMEMBERED_STEPS = 4096
_ADVICE = {
    pb.STEP_STATUS_RUNNING: "is running elsewhere. Pass wait_seconds to wait for its result.",
    pb.STEP_STATUS_UNKNOWN: "began, and its outcome is unknown. Find out whether it took effect, "
    "and say so with resolve_step.",
    pb.STEP_STATUS_AWAITING_APPROVAL: "awaits approval. Give it with resolve_step, and call again.",
    pb.STEP_STATUS_DENIED: "was denied. get_step gives the reason.",
}


class BegunSteps:
    """The leases of the steps that a client began, so that it finishes its own attempt only."""

    def __init__(self) -> None:
        self._lease_ids: OrderedDict[tuple[str, str], str] = OrderedDict()

    def note(self, request: Message, response: Any) -> None:
        if type(request) is pb.BeginStepRequest and response.should_run:
            self._lease_ids[request.session_id, request.step_id] = response.lease.id
            if len(self._lease_ids) > _REMEMBERED_STEPS:
                self._lease_ids.popitem(last=False)

    def fill_in(self, request: Message) -> None:
        if type(request) is pb.FinishStepRequest and not request.lease.id:
            request.lease.id = self._lease_ids.get((request.session_id, request.step_id), "")


def result_fields(result: object) -> dict[str, Any]:
    """The arguments of finish_step for what a function returned."""
    if isinstance(result, str):
        return {"result": whole_characters(result)}
    try:
        return {"result": json.dumps(result, ensure_ascii=False, allow_nan=False), "format": "json"}
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidArgument(
            "INVALID_RESULT",
            f"The function ran, but its result cannot be written as JSON: {error}. The step is now "
            "unknown. Resolve it, and make the function return text or a JSON value.",
        ) from None


def decode_result(result: str, format: str = "") -> Any:
    return json.loads(result) if format == "json" else result


def earlier_result(step: pb.Step) -> Any:
    """For a step that is not to be run now. Raises unless it has a good result."""
    if step.status == pb.STEP_STATUS_DONE and not step.is_error:
        return decode_result(step.result, step.format)
    is_done = step.status == pb.STEP_STATUS_DONE
    reason = "STEP_FAILED" if is_done else f"STEP_{short_name(pb.StepStatus, step.status).upper()}"
    advice = _ADVICE.get(step.status, "ran, and failed. get_step gives its result.")
    kind: type[Error] = Conflict if step.status == pb.STEP_STATUS_RUNNING else FailedPrecondition
    raise kind(reason, f"Step {quote(step.id)} {advice}", step_id=step.id)
