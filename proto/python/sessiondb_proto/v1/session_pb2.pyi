from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CriticStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CRITIC_STATUS_UNSPECIFIED: _ClassVar[CriticStatus]
    CRITIC_STATUS_IDLE: _ClassVar[CriticStatus]
    CRITIC_STATUS_REVIEWING: _ClassVar[CriticStatus]
    CRITIC_STATUS_SATISFIED: _ClassVar[CriticStatus]
    CRITIC_STATUS_EXHAUSTED: _ClassVar[CriticStatus]
CRITIC_STATUS_UNSPECIFIED: CriticStatus
CRITIC_STATUS_IDLE: CriticStatus
CRITIC_STATUS_REVIEWING: CriticStatus
CRITIC_STATUS_SATISFIED: CriticStatus
CRITIC_STATUS_EXHAUSTED: CriticStatus

class Session(_message.Message):
    __slots__ = ("id", "title", "kind", "hidden", "owner", "labels", "spawned_by", "created_at", "updated_at", "revision", "transcript_revision", "message_count", "parent_session_id", "root_session_id", "forked_from_message_id", "forked_from_index", "fork_reason", "project_id", "prompt_override", "last_compaction_mode", "upstream_session_id", "pinned_at", "archived_at", "critic")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    SPAWNED_BY_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_REVISION_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_COUNT_FIELD_NUMBER: _ClassVar[int]
    PARENT_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    ROOT_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    FORKED_FROM_MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    FORKED_FROM_INDEX_FIELD_NUMBER: _ClassVar[int]
    FORK_REASON_FIELD_NUMBER: _ClassVar[int]
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_OVERRIDE_FIELD_NUMBER: _ClassVar[int]
    LAST_COMPACTION_MODE_FIELD_NUMBER: _ClassVar[int]
    UPSTREAM_SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    PINNED_AT_FIELD_NUMBER: _ClassVar[int]
    ARCHIVED_AT_FIELD_NUMBER: _ClassVar[int]
    CRITIC_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    kind: str
    hidden: bool
    owner: str
    labels: _containers.ScalarMap[str, str]
    spawned_by: str
    created_at: _timestamp_pb2.Timestamp
    updated_at: _timestamp_pb2.Timestamp
    revision: int
    transcript_revision: int
    message_count: int
    parent_session_id: str
    root_session_id: str
    forked_from_message_id: str
    forked_from_index: int
    fork_reason: str
    project_id: str
    prompt_override: str
    last_compaction_mode: str
    upstream_session_id: str
    pinned_at: _timestamp_pb2.Timestamp
    archived_at: _timestamp_pb2.Timestamp
    critic: SessionCritic
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., kind: _Optional[str] = ..., hidden: bool = ..., owner: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., spawned_by: _Optional[str] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., revision: _Optional[int] = ..., transcript_revision: _Optional[int] = ..., message_count: _Optional[int] = ..., parent_session_id: _Optional[str] = ..., root_session_id: _Optional[str] = ..., forked_from_message_id: _Optional[str] = ..., forked_from_index: _Optional[int] = ..., fork_reason: _Optional[str] = ..., project_id: _Optional[str] = ..., prompt_override: _Optional[str] = ..., last_compaction_mode: _Optional[str] = ..., upstream_session_id: _Optional[str] = ..., pinned_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., archived_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., critic: _Optional[_Union[SessionCritic, _Mapping]] = ...) -> None: ...

class SessionCritic(_message.Message):
    __slots__ = ("enabled", "max_iterations", "current_iteration", "status", "last_trigger", "last_reviewed_plan_sig", "last_reviewed_turn_sig", "last_feedback", "pending_feedback", "pending_feedback_trigger", "pending_feedback_round", "pending_feedback_at", "pending_feedback_count", "updated_at")
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    MAX_ITERATIONS_FIELD_NUMBER: _ClassVar[int]
    CURRENT_ITERATION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    LAST_TRIGGER_FIELD_NUMBER: _ClassVar[int]
    LAST_REVIEWED_PLAN_SIG_FIELD_NUMBER: _ClassVar[int]
    LAST_REVIEWED_TURN_SIG_FIELD_NUMBER: _ClassVar[int]
    LAST_FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    PENDING_FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    PENDING_FEEDBACK_TRIGGER_FIELD_NUMBER: _ClassVar[int]
    PENDING_FEEDBACK_ROUND_FIELD_NUMBER: _ClassVar[int]
    PENDING_FEEDBACK_AT_FIELD_NUMBER: _ClassVar[int]
    PENDING_FEEDBACK_COUNT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    enabled: bool
    max_iterations: int
    current_iteration: int
    status: CriticStatus
    last_trigger: str
    last_reviewed_plan_sig: str
    last_reviewed_turn_sig: str
    last_feedback: str
    pending_feedback: str
    pending_feedback_trigger: str
    pending_feedback_round: int
    pending_feedback_at: _timestamp_pb2.Timestamp
    pending_feedback_count: int
    updated_at: _timestamp_pb2.Timestamp
    def __init__(self, enabled: bool = ..., max_iterations: _Optional[int] = ..., current_iteration: _Optional[int] = ..., status: _Optional[_Union[CriticStatus, str]] = ..., last_trigger: _Optional[str] = ..., last_reviewed_plan_sig: _Optional[str] = ..., last_reviewed_turn_sig: _Optional[str] = ..., last_feedback: _Optional[str] = ..., pending_feedback: _Optional[str] = ..., pending_feedback_trigger: _Optional[str] = ..., pending_feedback_round: _Optional[int] = ..., pending_feedback_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., pending_feedback_count: _Optional[int] = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
