from sessiondb_proto.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ProofStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROOF_STATUS_UNSPECIFIED: _ClassVar[ProofStatus]
    PROOF_STATUS_NOT_REQUIRED: _ClassVar[ProofStatus]
    PROOF_STATUS_PASSED: _ClassVar[ProofStatus]
    PROOF_STATUS_REVIEW: _ClassVar[ProofStatus]
    PROOF_STATUS_BLOCKED: _ClassVar[ProofStatus]

class PlanStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PLAN_STATUS_UNSPECIFIED: _ClassVar[PlanStatus]
    PLAN_STATUS_DRAFTING: _ClassVar[PlanStatus]
    PLAN_STATUS_PROPOSED: _ClassVar[PlanStatus]
    PLAN_STATUS_EXECUTING: _ClassVar[PlanStatus]
    PLAN_STATUS_PAUSED: _ClassVar[PlanStatus]
    PLAN_STATUS_COMPLETED: _ClassVar[PlanStatus]
    PLAN_STATUS_ABORTED: _ClassVar[PlanStatus]

class TaskStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TASK_STATUS_UNSPECIFIED: _ClassVar[TaskStatus]
    TASK_STATUS_PENDING: _ClassVar[TaskStatus]
    TASK_STATUS_IN_PROGRESS: _ClassVar[TaskStatus]
    TASK_STATUS_COMPLETED: _ClassVar[TaskStatus]
    TASK_STATUS_CANCELLED: _ClassVar[TaskStatus]
    TASK_STATUS_FAILED: _ClassVar[TaskStatus]

class ContractStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CONTRACT_STATUS_UNSPECIFIED: _ClassVar[ContractStatus]
    CONTRACT_STATUS_DRAFT: _ClassVar[ContractStatus]
    CONTRACT_STATUS_APPROVED: _ClassVar[ContractStatus]

class ProofFailureState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROOF_FAILURE_STATE_UNSPECIFIED: _ClassVar[ProofFailureState]
    PROOF_FAILURE_STATE_REVIEW: _ClassVar[ProofFailureState]
    PROOF_FAILURE_STATE_BLOCKED: _ClassVar[ProofFailureState]

class EvidenceType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVIDENCE_TYPE_UNSPECIFIED: _ClassVar[EvidenceType]
    EVIDENCE_TYPE_TEST_RESULT: _ClassVar[EvidenceType]
    EVIDENCE_TYPE_IMAGE: _ClassVar[EvidenceType]
    EVIDENCE_TYPE_LOG_EXCERPT: _ClassVar[EvidenceType]
    EVIDENCE_TYPE_PR_LINK: _ClassVar[EvidenceType]
    EVIDENCE_TYPE_RELEASE_TAG: _ClassVar[EvidenceType]
    EVIDENCE_TYPE_COMMAND_OUTPUT_SUMMARY: _ClassVar[EvidenceType]

class ProofState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROOF_STATE_UNSPECIFIED: _ClassVar[ProofState]
    PROOF_STATE_REPORTED: _ClassVar[ProofState]
    PROOF_STATE_PENDING: _ClassVar[ProofState]
    PROOF_STATE_PASSED: _ClassVar[ProofState]
    PROOF_STATE_FAILED: _ClassVar[ProofState]
    PROOF_STATE_STALE: _ClassVar[ProofState]

class ProofOrigin(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PROOF_ORIGIN_UNSPECIFIED: _ClassVar[ProofOrigin]
    PROOF_ORIGIN_LEGACY: _ClassVar[ProofOrigin]
    PROOF_ORIGIN_WORKER_REPORT: _ClassVar[ProofOrigin]
    PROOF_ORIGIN_INDEPENDENT_VERIFIER: _ClassVar[ProofOrigin]
PROOF_STATUS_UNSPECIFIED: ProofStatus
PROOF_STATUS_NOT_REQUIRED: ProofStatus
PROOF_STATUS_PASSED: ProofStatus
PROOF_STATUS_REVIEW: ProofStatus
PROOF_STATUS_BLOCKED: ProofStatus
PLAN_STATUS_UNSPECIFIED: PlanStatus
PLAN_STATUS_DRAFTING: PlanStatus
PLAN_STATUS_PROPOSED: PlanStatus
PLAN_STATUS_EXECUTING: PlanStatus
PLAN_STATUS_PAUSED: PlanStatus
PLAN_STATUS_COMPLETED: PlanStatus
PLAN_STATUS_ABORTED: PlanStatus
TASK_STATUS_UNSPECIFIED: TaskStatus
TASK_STATUS_PENDING: TaskStatus
TASK_STATUS_IN_PROGRESS: TaskStatus
TASK_STATUS_COMPLETED: TaskStatus
TASK_STATUS_CANCELLED: TaskStatus
TASK_STATUS_FAILED: TaskStatus
CONTRACT_STATUS_UNSPECIFIED: ContractStatus
CONTRACT_STATUS_DRAFT: ContractStatus
CONTRACT_STATUS_APPROVED: ContractStatus
PROOF_FAILURE_STATE_UNSPECIFIED: ProofFailureState
PROOF_FAILURE_STATE_REVIEW: ProofFailureState
PROOF_FAILURE_STATE_BLOCKED: ProofFailureState
EVIDENCE_TYPE_UNSPECIFIED: EvidenceType
EVIDENCE_TYPE_TEST_RESULT: EvidenceType
EVIDENCE_TYPE_IMAGE: EvidenceType
EVIDENCE_TYPE_LOG_EXCERPT: EvidenceType
EVIDENCE_TYPE_PR_LINK: EvidenceType
EVIDENCE_TYPE_RELEASE_TAG: EvidenceType
EVIDENCE_TYPE_COMMAND_OUTPUT_SUMMARY: EvidenceType
PROOF_STATE_UNSPECIFIED: ProofState
PROOF_STATE_REPORTED: ProofState
PROOF_STATE_PENDING: ProofState
PROOF_STATE_PASSED: ProofState
PROOF_STATE_FAILED: ProofState
PROOF_STATE_STALE: ProofState
PROOF_ORIGIN_UNSPECIFIED: ProofOrigin
PROOF_ORIGIN_LEGACY: ProofOrigin
PROOF_ORIGIN_WORKER_REPORT: ProofOrigin
PROOF_ORIGIN_INDEPENDENT_VERIFIER: ProofOrigin

class SessionTasks(_message.Message):
    __slots__ = ("plan", "contract", "tasks", "revision", "summary", "next_task_id", "next_evidence_id", "plan_active", "auto_continue_limit", "proof_status", "verification_task_id")
    PLAN_FIELD_NUMBER: _ClassVar[int]
    CONTRACT_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    NEXT_TASK_ID_FIELD_NUMBER: _ClassVar[int]
    NEXT_EVIDENCE_ID_FIELD_NUMBER: _ClassVar[int]
    PLAN_ACTIVE_FIELD_NUMBER: _ClassVar[int]
    AUTO_CONTINUE_LIMIT_FIELD_NUMBER: _ClassVar[int]
    PROOF_STATUS_FIELD_NUMBER: _ClassVar[int]
    VERIFICATION_TASK_ID_FIELD_NUMBER: _ClassVar[int]
    plan: Plan
    contract: TaskContract
    tasks: _containers.RepeatedCompositeFieldContainer[Task]
    revision: int
    summary: TaskSummary
    next_task_id: str
    next_evidence_id: str
    plan_active: bool
    auto_continue_limit: int
    proof_status: ProofStatus
    verification_task_id: str
    def __init__(self, plan: _Optional[_Union[Plan, _Mapping]] = ..., contract: _Optional[_Union[TaskContract, _Mapping]] = ..., tasks: _Optional[_Iterable[_Union[Task, _Mapping]]] = ..., revision: _Optional[int] = ..., summary: _Optional[_Union[TaskSummary, _Mapping]] = ..., next_task_id: _Optional[str] = ..., next_evidence_id: _Optional[str] = ..., plan_active: bool = ..., auto_continue_limit: _Optional[int] = ..., proof_status: _Optional[_Union[ProofStatus, str]] = ..., verification_task_id: _Optional[str] = ...) -> None: ...

class TaskSummary(_message.Message):
    __slots__ = ("total", "pending", "in_progress", "completed", "cancelled", "failed")
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    IN_PROGRESS_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_FIELD_NUMBER: _ClassVar[int]
    CANCELLED_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    total: int
    pending: int
    in_progress: int
    completed: int
    cancelled: int
    failed: int
    def __init__(self, total: _Optional[int] = ..., pending: _Optional[int] = ..., in_progress: _Optional[int] = ..., completed: _Optional[int] = ..., cancelled: _Optional[int] = ..., failed: _Optional[int] = ...) -> None: ...

class Plan(_message.Message):
    __slots__ = ("goal", "constraints", "status", "auto_continue_enabled", "auto_continue_max_iterations", "created_at", "updated_at")
    GOAL_FIELD_NUMBER: _ClassVar[int]
    CONSTRAINTS_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    AUTO_CONTINUE_ENABLED_FIELD_NUMBER: _ClassVar[int]
    AUTO_CONTINUE_MAX_ITERATIONS_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    goal: str
    constraints: str
    status: PlanStatus
    auto_continue_enabled: bool
    auto_continue_max_iterations: int
    created_at: str
    updated_at: str
    def __init__(self, goal: _Optional[str] = ..., constraints: _Optional[str] = ..., status: _Optional[_Union[PlanStatus, str]] = ..., auto_continue_enabled: bool = ..., auto_continue_max_iterations: _Optional[int] = ..., created_at: _Optional[str] = ..., updated_at: _Optional[str] = ...) -> None: ...

class Task(_message.Message):
    __slots__ = ("id", "title", "description", "status", "evidence", "run_id", "depends_on", "blocked_by", "holder", "attempts", "max_attempts", "result")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    DEPENDS_ON_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_BY_FIELD_NUMBER: _ClassVar[int]
    HOLDER_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    MAX_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    description: str
    status: TaskStatus
    evidence: _containers.RepeatedCompositeFieldContainer[TaskEvidence]
    run_id: str
    depends_on: _containers.RepeatedScalarFieldContainer[str]
    blocked_by: _containers.RepeatedScalarFieldContainer[str]
    holder: str
    attempts: int
    max_attempts: int
    result: str
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., description: _Optional[str] = ..., status: _Optional[_Union[TaskStatus, str]] = ..., evidence: _Optional[_Iterable[_Union[TaskEvidence, _Mapping]]] = ..., run_id: _Optional[str] = ..., depends_on: _Optional[_Iterable[str]] = ..., blocked_by: _Optional[_Iterable[str]] = ..., holder: _Optional[str] = ..., attempts: _Optional[int] = ..., max_attempts: _Optional[int] = ..., result: _Optional[str] = ...) -> None: ...

class TaskContract(_message.Message):
    __slots__ = ("goal", "scope", "done_criteria", "verification_commands", "artifacts", "status", "proof_policy", "created_at", "updated_at")
    GOAL_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    DONE_CRITERIA_FIELD_NUMBER: _ClassVar[int]
    VERIFICATION_COMMANDS_FIELD_NUMBER: _ClassVar[int]
    ARTIFACTS_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PROOF_POLICY_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    goal: str
    scope: str
    done_criteria: _containers.RepeatedScalarFieldContainer[str]
    verification_commands: _containers.RepeatedScalarFieldContainer[str]
    artifacts: _containers.RepeatedScalarFieldContainer[str]
    status: ContractStatus
    proof_policy: TaskProofPolicy
    created_at: str
    updated_at: str
    def __init__(self, goal: _Optional[str] = ..., scope: _Optional[str] = ..., done_criteria: _Optional[_Iterable[str]] = ..., verification_commands: _Optional[_Iterable[str]] = ..., artifacts: _Optional[_Iterable[str]] = ..., status: _Optional[_Union[ContractStatus, str]] = ..., proof_policy: _Optional[_Union[TaskProofPolicy, _Mapping]] = ..., created_at: _Optional[str] = ..., updated_at: _Optional[str] = ...) -> None: ...

class TaskProofPolicy(_message.Message):
    __slots__ = ("required", "verifier", "failure_state", "max_llm_tokens", "max_llm_cost_usd", "allow_llm_fallback")
    REQUIRED_FIELD_NUMBER: _ClassVar[int]
    VERIFIER_FIELD_NUMBER: _ClassVar[int]
    FAILURE_STATE_FIELD_NUMBER: _ClassVar[int]
    MAX_LLM_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MAX_LLM_COST_USD_FIELD_NUMBER: _ClassVar[int]
    ALLOW_LLM_FALLBACK_FIELD_NUMBER: _ClassVar[int]
    required: bool
    verifier: str
    failure_state: ProofFailureState
    max_llm_tokens: int
    max_llm_cost_usd: float
    allow_llm_fallback: bool
    def __init__(self, required: bool = ..., verifier: _Optional[str] = ..., failure_state: _Optional[_Union[ProofFailureState, str]] = ..., max_llm_tokens: _Optional[int] = ..., max_llm_cost_usd: _Optional[float] = ..., allow_llm_fallback: bool = ...) -> None: ...

class TaskEvidence(_message.Message):
    __slots__ = ("id", "type", "title", "summary", "url", "command", "path", "status", "proof_state", "proof_origin", "reporter_id", "verifier_id", "verifier", "environment", "input", "artifact_digests", "subject_digest", "rationale", "observed_at", "created_at", "updated_at", "type_label")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PROOF_STATE_FIELD_NUMBER: _ClassVar[int]
    PROOF_ORIGIN_FIELD_NUMBER: _ClassVar[int]
    REPORTER_ID_FIELD_NUMBER: _ClassVar[int]
    VERIFIER_ID_FIELD_NUMBER: _ClassVar[int]
    VERIFIER_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENT_FIELD_NUMBER: _ClassVar[int]
    INPUT_FIELD_NUMBER: _ClassVar[int]
    ARTIFACT_DIGESTS_FIELD_NUMBER: _ClassVar[int]
    SUBJECT_DIGEST_FIELD_NUMBER: _ClassVar[int]
    RATIONALE_FIELD_NUMBER: _ClassVar[int]
    OBSERVED_AT_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_FIELD_NUMBER: _ClassVar[int]
    TYPE_LABEL_FIELD_NUMBER: _ClassVar[int]
    id: str
    type: EvidenceType
    title: str
    summary: str
    url: str
    command: str
    path: str
    status: str
    proof_state: ProofState
    proof_origin: ProofOrigin
    reporter_id: str
    verifier_id: str
    verifier: str
    environment: str
    input: str
    artifact_digests: str
    subject_digest: str
    rationale: str
    observed_at: str
    created_at: str
    updated_at: str
    type_label: str
    def __init__(self, id: _Optional[str] = ..., type: _Optional[_Union[EvidenceType, str]] = ..., title: _Optional[str] = ..., summary: _Optional[str] = ..., url: _Optional[str] = ..., command: _Optional[str] = ..., path: _Optional[str] = ..., status: _Optional[str] = ..., proof_state: _Optional[_Union[ProofState, str]] = ..., proof_origin: _Optional[_Union[ProofOrigin, str]] = ..., reporter_id: _Optional[str] = ..., verifier_id: _Optional[str] = ..., verifier: _Optional[str] = ..., environment: _Optional[str] = ..., input: _Optional[str] = ..., artifact_digests: _Optional[str] = ..., subject_digest: _Optional[str] = ..., rationale: _Optional[str] = ..., observed_at: _Optional[str] = ..., created_at: _Optional[str] = ..., updated_at: _Optional[str] = ..., type_label: _Optional[str] = ...) -> None: ...
