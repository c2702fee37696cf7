"""Makes requests from the schema: part sense, so that they get deep, and part nonsense."""

import math
import random
from collections import defaultdict
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from sessiondb_engine.methods import METHODS

from .sample_data import SESSIONS

NASTY_TEXTS = (
    *("", " ", "\n", "\x00", "a\x00b", "\ufeff", "\u2028", "é" * 513, "x" * 600, "😀", "İß"),
    *("%s{0}", "\x1b[2J", "../..", "/", "//a/../b", "~", "(", "(a+)+$", "\\", "*", "-1", "٣", "²"),
    *("9" * 5000, "{", "[" * 300, "null", "NaN", '"\\ud83d"', '{"a": 1e999}', "[]", "{}"),
    *("0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2026-13-45T99:00:00Z", "2026-02-30"),
)
_PLAIN_TEXTS = {
    "session_id": SESSIONS[:1] * 4 + SESSIONS,
    "message_id": ("m1", "m2", "m3"),
    "task_id": ("1",),
    "evidence_id": ("e1",),
    "name": ("k",),
    "secret": ("a-secret-for-the-torture-suite-0123456789",),
    "role": ("user", "assistant", "tool", "system"),
    "path": ("/a.py", "/b.py"),
    "dir": ("", "/a"),
    "dirs": ("/a",),
    "arguments": ("{}",),
    "tool_args": ("{}",),
    "content_hash": ("h1", "h2"),
    "page_token": ("",),
    "request_id": ("",),
}
_WORDS = ("k", "1", "c1", "Bash", "Fix the parser")
_NASTY_INTEGERS = (-1, -(2**31), 2**31 - 1, 2**31, 2**53, 2**62, 2**63 - 1, -(2**63), 10**12, 1001)
_NASTY_FLOATS = (math.nan, math.inf, -math.inf, -1.0, -0.0, 5e-324, 1e-10, 3e9, 1e19, 1.7e308)
_NASTY_SECONDS = (-62_135_596_801, -62_135_596_800, -1, 0, 253_402_300_799, 253_402_300_800, 2**62)
_MAX_DEPTH = 4


class Generator:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._nastiness = 0.0
        self._fullness = 0.0
        # Ids, cursors and tokens that the store has given out, by the name of their field.
        self._learned: defaultdict[str, list[str]] = defaultdict(list)

    def request(self, request_type: type[Message]) -> Message:
        self._nastiness = self._chance.choice((0.0, 0.1, 0.3, 0.8))
        self._fullness = self._chance.choice((0.15, 0.5, 0.9))
        request = request_type()
        self._fill(request, 0)
        return request

    def learn(self, response: Message) -> None:
        for field, value in response.ListFields():
            if isinstance(value, Message):
                self.learn(value)
            elif isinstance(value, str) and field.name.endswith(("id", "cursor", "token")):
                for name in (
                    field.name,
                    field.name.removeprefix("next_"),
                    f"expected_{field.name}",
                ):
                    self._learned[name] = [*self._learned[name][-3:], value]

    def forget(self) -> None:
        self._learned.clear()

    def _fill(self, message: Any, depth: int) -> None:
        chance, name = self._chance, message.DESCRIPTOR.full_name
        if name == "google.protobuf.Timestamp":
            message.seconds = self._choose((1_777_000_000, 1_800_000_000), _NASTY_SECONDS)
            message.nanos = self._choose((0, 999_999_999), (-1, 10**9))
        elif name == "google.protobuf.Any":
            inner = chance.choice(METHODS).request_type()
            self._fill(inner, depth + 1)
            message.Pack(inner)
            message.type_url = self._choose([message.type_url], [message.type_url, "", "x/y"])
            message.value = self._choose([message.value], [message.value, chance.randbytes(9)])
        elif depth <= _MAX_DEPTH:
            for field in message.DESCRIPTOR.fields:
                if chance.random() < self._likelihood(field):
                    self._set(message, field, depth)

    def _likelihood(self, field: Any) -> float:
        if field.name in ("expected_revision", "update_mask", "page_token", "request_id"):
            return self._nastiness / 2 + 0.05
        return 0.97 if field.number == 1 else max(self._fullness, 0.85 * (field.number <= 3))

    def _set(self, message: Any, field: Any, depth: int) -> None:
        chance, current = self._chance, getattr(message, field.name)
        count = chance.choice((1, 1, 2, 5))
        if field.name == "update_mask":
            names = [*message.DESCRIPTOR.fields_by_name, "a.b", ""]
            current.paths.extend(chance.choices(names, k=count))
        elif field.message_type and field.message_type.GetOptions().map_entry:
            key_field, value_field = field.message_type.fields
            for key in (self._scalar(key_field) for _ in range(count)):
                if value_field.message_type:
                    self._fill(current[key], depth + 1)
                else:
                    current[key] = self._scalar(value_field)
        elif isinstance(current, Message):
            current.SetInParent()
            self._fill(current, depth + 1)
        elif field.message_type:
            for _ in range(count):
                self._fill(current.add(), depth + 1)
        elif hasattr(current, "extend"):
            current.extend(self._scalar(field) for _ in range(count))
        else:
            setattr(message, field.name, self._scalar(field))

    def _scalar(self, field: Any) -> Any:
        if field.name == "wait_seconds":  # A wait that is allowed would only take time.
            return self._choose((0.0,), (0.001, math.nan, -1.0, 1e19, math.inf))
        match field.cpp_type:
            case FieldDescriptor.CPPTYPE_BOOL:
                return self._chance.random() < 0.6
            case FieldDescriptor.CPPTYPE_ENUM:
                known = [number for number in field.enum_type.values_by_number if number]
                return self._choose(known, (0, -1, 99, 2**31 - 1))
            case FieldDescriptor.CPPTYPE_DOUBLE | FieldDescriptor.CPPTYPE_FLOAT:
                return self._choose((0.0, 0.5, 1.0), _NASTY_FLOATS)
            case FieldDescriptor.CPPTYPE_STRING:
                plain = [*_PLAIN_TEXTS.get(field.name, _WORDS), *self._learned[field.name] * 2]
                is_key = field.name == "session_id" and self._chance.random() < 0.8
                text = self._chance.choice(plain) if is_key else self._choose(plain, NASTY_TEXTS)
                return text.encode() if field.type == FieldDescriptor.TYPE_BYTES else text
        number = self._choose((0, 1, 2, 3, 50, 1000), _NASTY_INTEGERS)
        if field.cpp_type in (FieldDescriptor.CPPTYPE_UINT32, FieldDescriptor.CPPTYPE_UINT64):
            number = abs(number)
        is_narrow = field.cpp_type in (
            FieldDescriptor.CPPTYPE_INT32,
            FieldDescriptor.CPPTYPE_UINT32,
        )
        return max(-(2**31), min(number, 2**31 - 1)) if is_narrow else number

    def _choose(self, plain: Any, nasty: Any) -> Any:
        return self._chance.choice(nasty if self._chance.random() < self._nastiness else plain)
