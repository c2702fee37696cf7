"""What `build_request` returns."""

from typing import Any

from sessiondb_engine.errors import InvalidArgument
from sessiondb_engine.providers import item_json
from sessiondb_proto.v1.context_pb2 import Context


class ModelRequest(dict[str, Any]):
    """The system prompt and the conversation, under the keys that a provider's API has for them.

    It is a dict, to pass with `**`. Its `context` says how it was made: its `tokens`, whether it
    was `truncated`, and what was `left_out` or clipped.
    """

    def __init__(self, context: Context) -> None:
        if not context.request:
            raise InvalidArgument(
                "INVALID_FIELD",
                "No request was written. Give a format, and use a server that has items.",
                field="format",
            )
        super().__init__(item_json.load(context.request))
        self.context = context
