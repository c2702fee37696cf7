from google.protobuf import timestamp_pb2 as _timestamp_pb2
from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AutoResumeMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AUTO_RESUME_MODE_UNSPECIFIED: _ClassVar[AutoResumeMode]
    AUTO_RESUME_MODE_PROCEED_WITH_ASSUMPTION: _ClassVar[AutoResumeMode]
    AUTO_RESUME_MODE_MOVE_TO_NEXT_TASK: _ClassVar[AutoResumeMode]
    AUTO_RESUME_MODE_RECORD_ASSUMPTION_AND_PROCEED: _ClassVar[AutoResumeMode]

class GoalStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GOAL_STATUS_UNSPECIFIED: _ClassVar[GoalStatus]
    GOAL_STATUS_ACTIVE: _ClassVar[GoalStatus]
    GOAL_STATUS_SATISFIED: _ClassVar[GoalStatus]
    GOAL_STATUS_EXHAUSTED: _ClassVar[GoalStatus]

class CriticStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CRITIC_STATUS_UNSPECIFIED: _ClassVar[CriticStatus]
    CRITIC_STATUS_IDLE: _ClassVar[CriticStatus]
    CRITIC_STATUS_REVIEWING: _ClassVar[CriticStatus]
    CRITIC_STATUS_SATISFIED: _ClassVar[CriticStatus]
    CRITIC_STATUS_EXHAUSTED: _ClassVar[CriticStatus]
AUTO_RESUME_MODE_UNSPECIFIED: AutoResumeMode
AUTO_RESUME_MODE_PROCEED_WITH_ASSUMPTION: AutoResumeMode
AUTO_RESUME_MODE_MOVE_TO_NEXT_TASK: AutoResumeMode
AUTO_RESUME_MODE_RECORD_ASSUMPTION_AND_PROCEED: AutoResumeMode
GOAL_STATUS_UNSPECIFIED: GoalStatus
GOAL_STATUS_ACTIVE: GoalStatus
GOAL_STATUS_SATISFIED: GoalStatus
GOAL_STATUS_EXHAUSTED: GoalStatus
CRITIC_STATUS_UNSPECIFIED: CriticStatus
CRITIC_STATUS_IDLE: CriticStatus
CRITIC_STATUS_REVIEWING: CriticStatus
CRITIC_STATUS_SATISFIED: CriticStatus
CRITIC_STATUS_EXHAUSTED: CriticStatus

class Session(_message.Message):
    __slots__ = ("id", "title", "kind", "hidden", "owner", "labels", "spawned_by", "created_at", "updated_at", "revision", "transcript_revision", "message_count", "parent_session_id", "root_session_id", "forked_from_message_id", "forked_from_index", "fork_reason", "project_id", "prompt_override", "last_compaction_mode", "upstream_session_id", "pinned_at", "archived_at", "critic", "goal", "artifact_dir", "work_dirs", "current_dir", "tool_config", "style_control", "automation_consent", "warning")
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
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ARTIFACT_DIR_FIELD_NUMBER: _ClassVar[int]
    WORK_DIRS_FIELD_NUMBER: _ClassVar[int]
    CURRENT_DIR_FIELD_NUMBER: _ClassVar[int]
    TOOL_CONFIG_FIELD_NUMBER: _ClassVar[int]
    STYLE_CONTROL_FIELD_NUMBER: _ClassVar[int]
    AUTOMATION_CONSENT_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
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
    goal: SessionGoal
    artifact_dir: str
    work_dirs: _containers.RepeatedScalarFieldContainer[str]
    current_dir: str
    tool_config: SessionToolConfig
    style_control: SessionStyleControl
    automation_consent: SessionAutomationConsent
    warning: str
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., kind: _Optional[str] = ..., hidden: bool = ..., owner: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., spawned_by: _Optional[str] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., revision: _Optional[int] = ..., transcript_revision: _Optional[int] = ..., message_count: _Optional[int] = ..., parent_session_id: _Optional[str] = ..., root_session_id: _Optional[str] = ..., forked_from_message_id: _Optional[str] = ..., forked_from_index: _Optional[int] = ..., fork_reason: _Optional[str] = ..., project_id: _Optional[str] = ..., prompt_override: _Optional[str] = ..., last_compaction_mode: _Optional[str] = ..., upstream_session_id: _Optional[str] = ..., pinned_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., archived_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., critic: _Optional[_Union[SessionCritic, _Mapping]] = ..., goal: _Optional[_Union[SessionGoal, _Mapping]] = ..., artifact_dir: _Optional[str] = ..., work_dirs: _Optional[_Iterable[str]] = ..., current_dir: _Optional[str] = ..., tool_config: _Optional[_Union[SessionToolConfig, _Mapping]] = ..., style_control: _Optional[_Union[SessionStyleControl, _Mapping]] = ..., automation_consent: _Optional[_Union[SessionAutomationConsent, _Mapping]] = ..., warning: _Optional[str] = ...) -> None: ...

class SessionToolConfig(_message.Message):
    __slots__ = ("tools_deny_groups", "tools_disabled", "tools_allow_groups", "tools_enabled", "tools_custom", "skills_enabled", "skills_custom", "commands_enabled", "commands_custom", "mcp_enabled", "mcp_custom")
    TOOLS_DENY_GROUPS_FIELD_NUMBER: _ClassVar[int]
    TOOLS_DISABLED_FIELD_NUMBER: _ClassVar[int]
    TOOLS_ALLOW_GROUPS_FIELD_NUMBER: _ClassVar[int]
    TOOLS_ENABLED_FIELD_NUMBER: _ClassVar[int]
    TOOLS_CUSTOM_FIELD_NUMBER: _ClassVar[int]
    SKILLS_ENABLED_FIELD_NUMBER: _ClassVar[int]
    SKILLS_CUSTOM_FIELD_NUMBER: _ClassVar[int]
    COMMANDS_ENABLED_FIELD_NUMBER: _ClassVar[int]
    COMMANDS_CUSTOM_FIELD_NUMBER: _ClassVar[int]
    MCP_ENABLED_FIELD_NUMBER: _ClassVar[int]
    MCP_CUSTOM_FIELD_NUMBER: _ClassVar[int]
    tools_deny_groups: _containers.RepeatedScalarFieldContainer[str]
    tools_disabled: _containers.RepeatedScalarFieldContainer[str]
    tools_allow_groups: _containers.RepeatedScalarFieldContainer[str]
    tools_enabled: _containers.RepeatedScalarFieldContainer[str]
    tools_custom: bool
    skills_enabled: _containers.RepeatedScalarFieldContainer[str]
    skills_custom: bool
    commands_enabled: _containers.RepeatedScalarFieldContainer[str]
    commands_custom: bool
    mcp_enabled: _containers.RepeatedScalarFieldContainer[str]
    mcp_custom: bool
    def __init__(self, tools_deny_groups: _Optional[_Iterable[str]] = ..., tools_disabled: _Optional[_Iterable[str]] = ..., tools_allow_groups: _Optional[_Iterable[str]] = ..., tools_enabled: _Optional[_Iterable[str]] = ..., tools_custom: bool = ..., skills_enabled: _Optional[_Iterable[str]] = ..., skills_custom: bool = ..., commands_enabled: _Optional[_Iterable[str]] = ..., commands_custom: bool = ..., mcp_enabled: _Optional[_Iterable[str]] = ..., mcp_custom: bool = ...) -> None: ...

class SessionStyleControl(_message.Message):
    __slots__ = ("directness", "humor", "caution", "autonomy", "updated_at")
    DIRECTNESS_FIELD_NUMBER: _ClassVar[int]
    HUMOR_FIELD_NUMBER: _ClassVar[int]
    CAUTION_FIELD_NUMBER: _ClassVar[int]
    AUTONOMY_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    directness: int
    humor: int
    caution: int
    autonomy: int
    updated_at: _timestamp_pb2.Timestamp
    def __init__(self, directness: _Optional[int] = ..., humor: _Optional[int] = ..., caution: _Optional[int] = ..., autonomy: _Optional[int] = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SessionAutomationConsent(_message.Message):
    __slots__ = ("auto_resume", "auto_resume_enabled", "auto_resume_after_minutes", "allowed_resume_modes", "git_mutations", "autonomous_mutations", "updated_at")
    AUTO_RESUME_FIELD_NUMBER: _ClassVar[int]
    AUTO_RESUME_ENABLED_FIELD_NUMBER: _ClassVar[int]
    AUTO_RESUME_AFTER_MINUTES_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_RESUME_MODES_FIELD_NUMBER: _ClassVar[int]
    GIT_MUTATIONS_FIELD_NUMBER: _ClassVar[int]
    AUTONOMOUS_MUTATIONS_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    auto_resume: bool
    auto_resume_enabled: bool
    auto_resume_after_minutes: int
    allowed_resume_modes: _containers.RepeatedScalarFieldContainer[AutoResumeMode]
    git_mutations: bool
    autonomous_mutations: bool
    updated_at: _timestamp_pb2.Timestamp
    def __init__(self, auto_resume: bool = ..., auto_resume_enabled: bool = ..., auto_resume_after_minutes: _Optional[int] = ..., allowed_resume_modes: _Optional[_Iterable[_Union[AutoResumeMode, str]]] = ..., git_mutations: bool = ..., autonomous_mutations: bool = ..., updated_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SessionGoal(_message.Message):
    __slots__ = ("description", "max_auto_continues", "auto_continue_count", "status", "created_at", "last_judged_at")
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    MAX_AUTO_CONTINUES_FIELD_NUMBER: _ClassVar[int]
    AUTO_CONTINUE_COUNT_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_JUDGED_AT_FIELD_NUMBER: _ClassVar[int]
    description: str
    max_auto_continues: int
    auto_continue_count: int
    status: GoalStatus
    created_at: _timestamp_pb2.Timestamp
    last_judged_at: _timestamp_pb2.Timestamp
    def __init__(self, description: _Optional[str] = ..., max_auto_continues: _Optional[int] = ..., auto_continue_count: _Optional[int] = ..., status: _Optional[_Union[GoalStatus, str]] = ..., created_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., last_judged_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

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
