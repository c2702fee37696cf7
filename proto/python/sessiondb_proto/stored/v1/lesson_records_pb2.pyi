from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class LessonScopeRecord(_message.Message):
    __slots__ = ("name", "last_number", "insight_count", "convention_count", "failure_count", "confidence_billionths", "text_bytes")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LAST_NUMBER_FIELD_NUMBER: _ClassVar[int]
    INSIGHT_COUNT_FIELD_NUMBER: _ClassVar[int]
    CONVENTION_COUNT_FIELD_NUMBER: _ClassVar[int]
    FAILURE_COUNT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_BILLIONTHS_FIELD_NUMBER: _ClassVar[int]
    TEXT_BYTES_FIELD_NUMBER: _ClassVar[int]
    name: str
    last_number: int
    insight_count: int
    convention_count: int
    failure_count: int
    confidence_billionths: int
    text_bytes: int
    def __init__(self, name: _Optional[str] = ..., last_number: _Optional[int] = ..., insight_count: _Optional[int] = ..., convention_count: _Optional[int] = ..., failure_count: _Optional[int] = ..., confidence_billionths: _Optional[int] = ..., text_bytes: _Optional[int] = ...) -> None: ...
