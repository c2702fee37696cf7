"""Messages in the shapes that the OpenAI and Anthropic APIs take, obeying their pairing rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from sessiondb_common.requests import build_request
from sessiondb_engine.domains.transcripts.turns import read_turns
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.codecs import ANTHROPIC, OPENAI_CHAT
from sessiondb_engine.providers.exchanges import Arranger
from sessiondb_engine.providers.parts import Call, Result, Text, Turn
from sessiondb_engine.providers.requests import write_request
from sessiondb_proto.v1.context_pb2 import Context, History
from sessiondb_proto.v1.transcripts_pb2 import EstimateTokensRequest, Message

Messages = Context | History | Iterable[Message | Mapping[str, Any]]

_NO_RESULT = "No result was recorded for this call."


def to_openai(messages: Messages) -> list[dict[str, Any]]:
    """The `messages` of a Chat Completions request.

    Each call is followed at once by its result, or by a note that it has none. Messages that share
    a group_id are one again. One whose payload is an item of this API is given exactly, and any
    other is translated. Nothing is counted: for a request within a budget, call `build_request`.
    """
    converted: list[dict[str, Any]] = _request(messages, OPENAI_CHAT)["messages"]
    return converted


def to_anthropic(messages: Messages) -> dict[str, Any]:
    """The `messages` of a Messages API request and, if there is any, its `system`.

    As `to_openai`, and: opening system messages become `system`, later ones the user's text; the
    user speaks first; results come first in the user's turn.
    """
    return _request(messages, ANTHROPIC)


def _request(messages: Messages, codec: Codec) -> dict[str, Any]:
    if isinstance(messages, Context | History):
        checked = messages.messages
    else:  # Any request with such a field reads dicts as the calls do.
        checked = build_request(EstimateTokensRequest, messages=messages).messages
    units = Arranger(codec, _stand_in, _orphan_text).arrange(read_turns(list(checked), codec))
    request = write_request(codec, [turn for unit in units for turn in unit])
    return dict(item_json.load(item_json.dump_for_model(request, marks_bytes=False)))


def _stand_in(call: Call) -> Turn:
    return Turn("tool", [Result(call.id, call.name, [Text(_NO_RESULT)], is_error=True)])


def _orphan_text(result: Result) -> str:
    return f"[Result of {result.name or 'a tool'}]\n{result.text}"
