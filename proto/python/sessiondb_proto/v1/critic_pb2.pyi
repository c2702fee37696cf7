from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import leases_pb2 as _leases_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from sessiondb_proto.v1 import session_pb2 as _session_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PendingCriticFeedback(_message.Message):
    __slots__ = ("feedback", "trigger", "round", "queued_at", "lease")
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    TRIGGER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    QUEUED_AT_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    feedback: str
    trigger: str
    round: int
    queued_at: _timestamp_pb2.Timestamp
    lease: _leases_pb2.Lease
    def __init__(self, feedback: _Optional[str] = ..., trigger: _Optional[str] = ..., round: _Optional[int] = ..., queued_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., lease: _Optional[_Union[_leases_pb2.Lease, _Mapping]] = ...) -> None: ...

class SetCriticRequest(_message.Message):
    __slots__ = ("session_id", "critic", "expected_revision", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    CRITIC_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    critic: _session_pb2.SessionCritic
    expected_revision: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., critic: _Optional[_Union[_session_pb2.SessionCritic, _Mapping]] = ..., expected_revision: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class BeginCriticReviewRequest(_message.Message):
    __slots__ = ("session_id", "reply", "tool_call_ids", "ttl_seconds", "holder", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_IDS_FIELD_NUMBER: _ClassVar[int]
    TTL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    reply: str
    tool_call_ids: _containers.RepeatedScalarFieldContainer[str]
    ttl_seconds: float
    holder: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., reply: _Optional[str] = ..., tool_call_ids: _Optional[_Iterable[str]] = ..., ttl_seconds: _Optional[float] = ..., holder: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class CriticReview(_message.Message):
    __slots__ = ("should_review", "trigger", "signature", "lease")
    SHOULD_REVIEW_FIELD_NUMBER: _ClassVar[int]
    TRIGGER_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    should_review: bool
    trigger: str
    signature: str
    lease: _leases_pb2.Lease
    def __init__(self, should_review: bool = ..., trigger: _Optional[str] = ..., signature: _Optional[str] = ..., lease: _Optional[_Union[_leases_pb2.Lease, _Mapping]] = ...) -> None: ...

class RecordCriticVerdictRequest(_message.Message):
    __slots__ = ("session_id", "review", "accepted", "feedback", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    review: CriticReview
    accepted: bool
    feedback: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., review: _Optional[_Union[CriticReview, _Mapping]] = ..., accepted: bool = ..., feedback: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class RecordCriticVerdictResponse(_message.Message):
    __slots__ = ("recorded", "critic")
    RECORDED_FIELD_NUMBER: _ClassVar[int]
    CRITIC_FIELD_NUMBER: _ClassVar[int]
    recorded: bool
    critic: _session_pb2.SessionCritic
    def __init__(self, recorded: bool = ..., critic: _Optional[_Union[_session_pb2.SessionCritic, _Mapping]] = ...) -> None: ...

class PushCriticFeedbackRequest(_message.Message):
    __slots__ = ("session_id", "feedback", "trigger", "round", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    TRIGGER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    feedback: str
    trigger: str
    round: int
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., feedback: _Optional[str] = ..., trigger: _Optional[str] = ..., round: _Optional[int] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ListPendingCriticFeedbackRequest(_message.Message):
    __slots__ = ("session_id", "page_size", "page_token")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    page_size: int
    page_token: str
    def __init__(self, session_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListPendingCriticFeedbackResponse(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[PendingCriticFeedback]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[PendingCriticFeedback, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TakePendingCriticFeedbackRequest(_message.Message):
    __slots__ = ("session_id", "wait_seconds", "ttl_seconds", "holder", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    WAIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    TTL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    wait_seconds: float
    ttl_seconds: float
    holder: str
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., wait_seconds: _Optional[float] = ..., ttl_seconds: _Optional[float] = ..., holder: _Optional[str] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class AcknowledgeCriticFeedbackRequest(_message.Message):
    __slots__ = ("session_id", "lease", "fence", "request_id")
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    session_id: str
    lease: _leases_pb2.Lease
    fence: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    def __init__(self, session_id: _Optional[str] = ..., lease: _Optional[_Union[_leases_pb2.Lease, _Mapping]] = ..., fence: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ...) -> None: ...
