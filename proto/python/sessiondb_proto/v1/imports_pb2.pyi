from sessiondb_proto.v1 import critic_pb2 as _critic_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from sessiondb_proto.v1 import task_pb2 as _task_pb2
from sessiondb_proto.v1 import transcripts_pb2 as _transcripts_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ImportSessionRequest(_message.Message):
    __slots__ = ("session", "messages", "tasks", "feedback", "request_id")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session: _session_pb2.Session
    messages: _containers.RepeatedCompositeFieldContainer[_transcripts_pb2.Message]
    tasks: _task_pb2.SessionTasks
    feedback: _containers.RepeatedCompositeFieldContainer[_critic_pb2.PendingCriticFeedback]
    request_id: str
    def __init__(self, session: _Optional[_Union[_session_pb2.Session, _Mapping]] = ..., messages: _Optional[_Iterable[_Union[_transcripts_pb2.Message, _Mapping]]] = ..., tasks: _Optional[_Union[_task_pb2.SessionTasks, _Mapping]] = ..., feedback: _Optional[_Iterable[_Union[_critic_pb2.PendingCriticFeedback, _Mapping]]] = ..., request_id: _Optional[str] = ...) -> None: ...
