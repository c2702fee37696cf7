from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ChunkLink(_message.Message):
    __slots__ = ("number", "length", "depth", "last_seq", "has_log_only")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    LAST_SEQ_FIELD_NUMBER: _ClassVar[int]
    HAS_LOG_ONLY_FIELD_NUMBER: _ClassVar[int]
    number: int
    length: int
    depth: int
    last_seq: int
    has_log_only: bool
    def __init__(self, number: _Optional[int] = ..., length: _Optional[int] = ..., depth: _Optional[int] = ..., last_seq: _Optional[int] = ..., has_log_only: bool = ...) -> None: ...

class SpanChunk(_message.Message):
    __slots__ = ("segments", "first_seqs", "end_seqs", "previous", "skip", "other_segments")
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    FIRST_SEQS_FIELD_NUMBER: _ClassVar[int]
    END_SEQS_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_FIELD_NUMBER: _ClassVar[int]
    SKIP_FIELD_NUMBER: _ClassVar[int]
    OTHER_SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    segments: _containers.RepeatedScalarFieldContainer[int]
    first_seqs: _containers.RepeatedScalarFieldContainer[int]
    end_seqs: _containers.RepeatedScalarFieldContainer[int]
    previous: ChunkLink
    skip: ChunkLink
    other_segments: int
    def __init__(self, segments: _Optional[_Iterable[int]] = ..., first_seqs: _Optional[_Iterable[int]] = ..., end_seqs: _Optional[_Iterable[int]] = ..., previous: _Optional[_Union[ChunkLink, _Mapping]] = ..., skip: _Optional[_Union[ChunkLink, _Mapping]] = ..., other_segments: _Optional[int] = ...) -> None: ...
