"""agentwatch's JSON, to and from live state."""

import re
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb._formats.files.record_files import known_fields
from sessiondb_common.requests import build_request, enum_names
from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_proto.v1.live_pb2 import SubagentUpdate, UpdateLiveStateRequest
from sessiondb_proto.v1.live_state_pb2 import LifecycleEvent, LiveState, SubagentState

# The arguments of `update_live_state`.
Update = dict[str, Any]

_UNSET_TIME = Timestamp(seconds=-62_135_596_800)  # Go's zero time, in the year 1.
_TOKEN_GROUP = ("context_tokens", "output_tokens", "tokens_estimated")
_STATE_TO_UPDATE = {
    "message_count": "message_count_delta",
    "tool_call_count": "tool_call_count_delta",
    "compaction_count": "compaction_count_delta",
    "completed_at": "ended_at",
}
_UPDATE_TO_STATE = {update: state for state, update in _STATE_TO_UPDATE.items()}
_KEYS = {
    "from_state": "from",
    "to_state": "to",
    "timestamp": "at",
    "tokens_estimated": "tokenEstimated",
}
_OMITTED_WHEN_EMPTY: dict[type, set[str]] = {
    LiveState: {"slug", "output_tokens", "branch", "current_tool", "completed_at", "subagents"},
    SubagentState: {"parent_id", "slug", "current_tool", "model", "output_tokens", "completed_at"},
    LifecycleEvent: {"reason"},
}


def read_update(given: dict[str, Any]) -> Update:
    """An empty or zero value keeps what is stored, except that the token fields go together."""
    request = _parse(_known(given, UpdateLiveStateRequest), UpdateLiveStateRequest)
    update = _filled(request)
    has_tokens = given.get("hasTokens")
    if not isinstance(has_tokens, bool | None):
        raise _bad_key("hasTokens", "must be true or false.")
    if has_tokens or update.keys() & _TOKEN_GROUP:
        update |= {name: getattr(request, name) for name in _TOKEN_GROUP}
    if request.max_context_tokens < 0:
        del update["max_context_tokens"]
    return update | {"session_id": request.session_id}


def read_state(given: dict[str, Any]) -> Update:
    """The update that replaces whatever is stored with this state."""
    fields = {_STATE_TO_UPDATE.get(name, name): v for name, v in _known(given, LiveState).items()}
    lifecycle = fields.get("lifecycle")
    if lifecycle not in (None, "", "active", "terminal"):
        raise _bad_key("lifecycle", f"is {quote(str(lifecycle))}. Use active or terminal.")
    allowed = UpdateLiveStateRequest.DESCRIPTOR.fields_by_name
    request = _parse({name: value for name, value in fields.items() if name in allowed}, LiveState)
    update = {
        name: getattr(request, name) for name in allowed if allowed[name].message_type is None
    }
    del update["request_id"], update["fence"]
    return update | _filled(request) | {"reset": True, "terminal": lifecycle == "terminal"}


def to_agentwatch(message: LiveState | SubagentState | LifecycleEvent) -> dict[str, Any]:
    present = {field.name for field, _ in message.ListFields()}
    left_out = (_OMITTED_WHEN_EMPTY[type(message)] - present) | {"stale"}
    document: dict[str, Any] = {}
    for field in message.DESCRIPTOR.fields:
        if field.name in left_out:
            continue
        value = getattr(message, field.name)
        if field.enum_type is not None:
            value = enum_names(field.enum_type)[value]
        elif isinstance(value, Timestamp):
            value = (value if field.name in present else _UNSET_TIME).ToJsonString()
        elif field.message_type is not None:
            value = [to_agentwatch(subagent) for subagent in value]
        document[_key(field.name, type(message))] = value
    return document


def _key(name: str, message_type: type) -> str:
    if (name, message_type) == ("session_id", LiveState):
        return "id"
    return _KEYS.get(name) or re.sub(r"_([a-z])", lambda found: found[1].upper(), name)


def _known(given: dict[str, Any], message_type: Any) -> dict[str, Any]:
    """The members that are fields of the message, under the fields' names."""
    names = set(message_type.DESCRIPTOR.fields_by_name) - {"fence", "request_id", "update_mask"}
    keys = {name: _key(name, message_type) for name in sorted(names)}
    return {name: given[key] for name, key in keys.items() if key in given}


def _parse(fields: dict[str, Any], in_file: type) -> UpdateLiveStateRequest:
    if isinstance(subagents := fields.get("subagents"), list):
        known = [_known(s, SubagentUpdate) if isinstance(s, dict) else s for s in subagents]
        fields = fields | {"subagents": known}
    try:
        return build_request(
            UpdateLiveStateRequest, **known_fields(fields, UpdateLiveStateRequest.DESCRIPTOR)
        )
    except InvalidArgument as error:
        names = _UPDATE_TO_STATE if in_file is LiveState else {}
        key = _key(names.get(error.field, error.field), in_file)
        raise _bad_key(key, error.message.removeprefix(f"{error.field} ")) from None


def _filled(message: UpdateLiveStateRequest | SubagentUpdate) -> dict[str, Any]:
    return {
        field.name: [_filled(each) for each in value] if field.name == "subagents" else value
        for field, value in message.ListFields()
        if value not in ("", 0, _UNSET_TIME)
    }


def _bad_key(key: str, problem: str) -> InvalidArgument:
    return InvalidArgument("INVALID_FIELD", f"{key}: {problem}", field=key)
