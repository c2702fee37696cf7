"""Pydantic AI's own JSON for its messages and records."""

import json
from typing import Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_ai.conversation_store import ConversationRecord
from pydantic_ai.messages import ModelMessagesTypeAdapter
from pydantic_core import PydanticSerializationError

from sessiondb._formats.messages import to_json

T = TypeVar("T")


class Encoding(Generic[T]):
    """Pydantic refuses half a surrogate pair in JSON, so Python's own JSON carries that."""

    def __init__(self, adapter: TypeAdapter[list[T]]) -> None:
        self._adapter = adapter

    def dump(self, value: T) -> bytes:
        try:
            return self._adapter.dump_json([value])[1:-1]
        except PydanticSerializationError:
            return to_json(self._adapter.dump_python([value], mode="json")[0])

    def load(self, dumps: list[bytes]) -> list[T]:
        text = b"[%b]" % b",".join(dumps)
        try:
            return self._adapter.validate_json(text)
        except ValidationError:
            return self._adapter.validate_python(json.loads(text))


MESSAGES = Encoding(ModelMessagesTypeAdapter)
RECORDS = Encoding(
    TypeAdapter(
        list[ConversationRecord],
        config=ConfigDict(defer_build=True, ser_json_bytes="base64", val_json_bytes="base64"),
    )
)
