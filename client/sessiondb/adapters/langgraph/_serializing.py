"""Gives what LangGraph's serializer gives, without its work on messages that it has seen before.

Most of a turn in a long thread goes on validating every old message as it is loaded, and dumping it
again for each checkpoint. For nearly all messages neither changes anything: the stored form is just
the fields. The serializer itself shows that, once for each message's bytes. From then on those
bytes are unpacked and packed directly. No object is kept, so a change in place is always seen.
"""

from functools import lru_cache
from typing import Any, TypeGuard

import ormsgpack
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.checkpoint.base import Checkpoint
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

_MSGPACK = "msgpack"
_PYDANTIC_CODE = 5
_CLASSES = {each.__name__: each for each in (AIMessage, HumanMessage, SystemMessage, ToolMessage)}
_NAMES = {each: (each.__module__, name) for name, each in _CLASSES.items()}
_REMEMBERED_MESSAGES = 200_000
# Refuses any value that would not unpack as the same type.
_ONLY_PLAIN = (
    ormsgpack.OPT_PASSTHROUGH_DATACLASS
    | ormsgpack.OPT_PASSTHROUGH_DATETIME
    | ormsgpack.OPT_PASSTHROUGH_ENUM
    | ormsgpack.OPT_PASSTHROUGH_SUBCLASS
    | ormsgpack.OPT_PASSTHROUGH_TUPLE
    | ormsgpack.OPT_PASSTHROUGH_UUID
)


def dump_checkpoint(serde: SerializerProtocol, checkpoint: Checkpoint) -> tuple[str, bytes]:
    if _is_usual(serde):
        pack = _shortcut(serde).pack
        values = {
            name: list(map(pack, value)) if type(value) is list else value
            for name, value in checkpoint["channel_values"].items()
        }
        checkpoint = {**checkpoint, "channel_values": values}
    return serde.dumps_typed(checkpoint)


def load(serde: SerializerProtocol, encoding: str, data: bytes) -> Any:
    if encoding != _MSGPACK or not _is_usual(serde):
        return serde.loads_typed((encoding, data))
    unpack = _shortcut(serde).unpack
    return ormsgpack.unpackb(data, ext_hook=unpack, option=ormsgpack.OPT_NON_STR_KEYS)


def _is_usual(serde: SerializerProtocol) -> TypeGuard[JsonPlusSerializer]:
    return type(serde) is JsonPlusSerializer and not serde.pickle_fallback


class _Shortcut:
    def __init__(self, serde: JsonPlusSerializer) -> None:
        self._serde = serde
        # By the hash of a message's bytes, whether they are just its fields.
        self._is_plain: dict[int, bool] = {}

    def pack(self, item: Any) -> Any:
        """Anything else is left to the serializer."""
        data = _packed(item)
        if data and self._is_plain.get(hash(data)):
            return ormsgpack.Ext(_PYDANTIC_CODE, data)
        return item

    def unpack(self, code: int, data: bytes) -> Any:
        is_plain = code == _PYDANTIC_CODE and self._is_plain.get(hash(data))
        if is_plain:
            return _unpacked(data)
        serialized = _MSGPACK, ormsgpack.packb(ormsgpack.Ext(code, data))
        item = self._serde.loads_typed(serialized)
        if is_plain is None:
            if len(self._is_plain) >= _REMEMBERED_MESSAGES:
                self._is_plain.clear()
            self._is_plain[hash(data)] = (
                _packed(item) == data
                and _unpacked(data).__getstate__() == item.__getstate__()
                and self._serde.dumps_typed(item) == serialized
            )
        return item


_shortcut = lru_cache(maxsize=4)(_Shortcut)


def _packed(item: Any) -> bytes | None:
    names = _NAMES.get(type(item))
    if names is None or item.__pydantic_extra__:
        return None
    try:
        return ormsgpack.packb([*names, item.__dict__, "model_validate_json"], option=_ONLY_PLAIN)
    except ormsgpack.MsgpackEncodeError:
        return None


def _unpacked(data: bytes) -> Any:
    """Builds the message as unpickling would."""
    _, name, fields, _ = ormsgpack.unpackb(data)
    message = object.__new__(_CLASSES[name])
    message.__setstate__(
        {
            "__dict__": fields,
            "__pydantic_fields_set__": set(fields),
            "__pydantic_extra__": {},
            "__pydantic_private__": None,
        }
    )
    return message
