from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class ValueChunk(_message.Message):
    __slots__ = ("head", "parts", "tail", "size_bytes")
    HEAD_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    TAIL_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    head: bytes
    parts: _containers.RepeatedScalarFieldContainer[bytes]
    tail: bytes
    size_bytes: int
    def __init__(self, head: _Optional[bytes] = ..., parts: _Optional[_Iterable[bytes]] = ..., tail: _Optional[bytes] = ..., size_bytes: _Optional[int] = ...) -> None: ...

class ValueChunkUses(_message.Message):
    __slots__ = ("count",)
    COUNT_FIELD_NUMBER: _ClassVar[int]
    count: int
    def __init__(self, count: _Optional[int] = ...) -> None: ...
