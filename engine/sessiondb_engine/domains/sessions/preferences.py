"""The rules for a session's labels, tool config, style and consent."""

from collections.abc import Mapping
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.validation import known_or, require_short, require_text
from sessiondb_proto.v1 import session_pb2 as pb

_STYLE_SCORES = ("directness", "humor", "caution", "autonomy")
_HIGHEST_SCORE = 100
_DEFAULT_RESUME_MINUTES = 30
_DEFAULT_RESUME_MODE = pb.AUTO_RESUME_MODE_RECORD_ASSUMPTION_AND_PROCEED


def set_labels(session: pb.Session, labels: Mapping[str, str]) -> None:
    limits.require_within(len(labels), limits.MAX_LABELS, "The session", "labels", "Use fewer.")
    session.labels.clear()
    for name, value in labels.items():
        require_text(name, "A label's name")
        session.labels[require_short(name, "A label's name")] = require_short(value, "A label")


def replace(session: Any, source: Any, name: str) -> None:
    """Takes one of the three settings from a field of the same name, where unset clears it."""
    session.ClearField(name)
    if source.HasField(name):
        setting = getattr(session, name)
        setting.CopyFrom(getattr(source, name))
        if isinstance(setting, pb.SessionStyleControl):
            _normalise_style(setting)
        elif isinstance(setting, pb.SessionAutomationConsent):
            _normalise_consent(setting)


def _normalise_style(style: Any) -> None:
    for name in _STYLE_SCORES:
        if style.HasField(name):
            setattr(style, name, min(max(getattr(style, name), 0), _HIGHEST_SCORE))


def _normalise_consent(consent: pb.SessionAutomationConsent) -> None:
    is_on = consent.auto_resume or consent.auto_resume_enabled
    consent.auto_resume = consent.auto_resume_enabled = is_on
    if is_on or consent.auto_resume_after_minutes or consent.allowed_resume_modes:
        if consent.auto_resume_after_minutes <= 0:
            consent.auto_resume_after_minutes = _DEFAULT_RESUME_MINUTES
        known = (known_or(pb.AutoResumeMode, mode, None) for mode in consent.allowed_resume_modes)
        modes = list(dict.fromkeys(filter(None, known)))
        consent.allowed_resume_modes[:] = modes or [_DEFAULT_RESUME_MODE]
