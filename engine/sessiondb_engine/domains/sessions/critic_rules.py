"""How a critic and its feedback are normalised."""

from sessiondb_engine.core.text import clip, trim
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.validation import known_or
from sessiondb_proto.v1 import session_pb2
from sessiondb_proto.v1.session_pb2 import Session, SessionCritic

_DEFAULT_MAX_ITERATIONS = 3
_HIGHEST_MAX_ITERATIONS = 5
_MAX_FEEDBACK_BYTES = 4000


def normalise_feedback(text: str) -> str:
    return clip(trim(text), _MAX_FEEDBACK_BYTES)


def normalise_critic(given: SessionCritic, now_ns: int) -> SessionCritic:
    """The pending fields are left out: they belong to the queue."""
    asked = given.max_iterations
    max_iterations = min(asked, _HIGHEST_MAX_ITERATIONS) if asked > 0 else _DEFAULT_MAX_ITERATIONS
    critic = SessionCritic(
        enabled=given.enabled,
        max_iterations=max_iterations,
        current_iteration=min(max(given.current_iteration, 0), max_iterations),
        status=known_or(session_pb2.CriticStatus, given.status, session_pb2.CRITIC_STATUS_IDLE),
        last_trigger=trim(given.last_trigger),
        last_reviewed_plan_sig=trim(given.last_reviewed_plan_sig),
        last_reviewed_turn_sig=trim(given.last_reviewed_turn_sig),
        last_feedback=normalise_feedback(given.last_feedback),
    )
    set_time(critic.updated_at, now_ns)
    return critic


def inherit_critic(heir: Session, source: Session, now_ns: int) -> None:
    """Passes on the settings of an enabled critic, and none of its progress."""
    if source.critic.enabled:
        settings = SessionCritic(enabled=True, max_iterations=source.critic.max_iterations)
        heir.critic.CopyFrom(normalise_critic(settings, now_ns))
