from sessiondb_proto.v1 import steps_pb2 as _steps_pb2
from sessiondb_proto.v1 import task_pb2 as _task_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class FinishedLease(_message.Message):
    __slots__ = ("finished_at_ns",)
    FINISHED_AT_NS_FIELD_NUMBER: _ClassVar[int]
    finished_at_ns: int
    def __init__(self, finished_at_ns: _Optional[int] = ...) -> None: ...

class StepRecord(_message.Message):
    __slots__ = ("step", "lease_id")
    STEP_FIELD_NUMBER: _ClassVar[int]
    LEASE_ID_FIELD_NUMBER: _ClassVar[int]
    step: _steps_pb2.Step
    lease_id: str
    def __init__(self, step: _Optional[_Union[_steps_pb2.Step, _Mapping]] = ..., lease_id: _Optional[str] = ...) -> None: ...

class TaskHead(_message.Message):
    __slots__ = ("counts", "last_position", "size_bytes", "history_bytes", "history_base")
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    LAST_POSITION_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_BYTES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_BASE_FIELD_NUMBER: _ClassVar[int]
    counts: _task_pb2.SessionTasks
    last_position: int
    size_bytes: int
    history_bytes: int
    history_base: int
    def __init__(self, counts: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ..., last_position: _Optional[int] = ..., size_bytes: _Optional[int] = ..., history_bytes: _Optional[int] = ..., history_base: _Optional[int] = ...) -> None: ...

class TaskRow(_message.Message):
    __slots__ = ("position", "slot", "outline", "task", "evidence")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    position: int
    slot: int
    outline: _task_pb2.SessionTasks
    task: _task_pb2.Task
    evidence: _task_pb2.TaskEvidence
    def __init__(self, position: _Optional[int] = ..., slot: _Optional[int] = ..., outline: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ..., task: _Optional[_Union[_task_pb2.Task, _Mapping]] = ..., evidence: _Optional[_Union[_task_pb2.TaskEvidence, _Mapping]] = ...) -> None: ...

class TaskReadiness(_message.Message):
    __slots__ = ("position", "unmet")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    UNMET_FIELD_NUMBER: _ClassVar[int]
    position: int
    unmet: int
    def __init__(self, position: _Optional[int] = ..., unmet: _Optional[int] = ...) -> None: ...

class TaskHistoryEntry(_message.Message):
    __slots__ = ("base", "rows", "counts")
    BASE_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    base: int
    rows: _containers.RepeatedCompositeFieldContainer[TaskRow]
    counts: _task_pb2.SessionTasks
    def __init__(self, base: _Optional[int] = ..., rows: _Optional[_Iterable[_Union[TaskRow, _Mapping]]] = ..., counts: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ...) -> None: ...
