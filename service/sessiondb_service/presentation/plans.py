"""How far a plan has come, and how well that is proved."""

from typing import Any

from sessiondb.types import TaskSummary

from .safe_text import safe_line

PROOF_WORDS = {
    "not_required": "not required",
    "passed": "passed",
    "review": "not proved: needs review",
    "blocked": "not proved: blocked",
}


def progress(summary: TaskSummary) -> tuple[int, int]:
    """The tasks that are done, and all that are meant to be."""
    return summary.completed, summary.total - summary.cancelled


def count_tasks(summary: TaskSummary) -> str:
    if not summary.total:
        return "none yet"
    done, due = progress(summary)
    others = {
        "in progress": summary.in_progress,
        "failed": summary.failed,
        "cancelled": summary.cancelled,
    }
    return ", ".join([f"{done} of {due} done", *(f"{n} {name}" for name, n in others.items() if n)])


def verdict(evidence: dict[str, Any], styled_state: str = "") -> str:
    """Its type, then how far the claim has been checked, which the claim itself does not say."""
    state, claim = evidence["proof_state"], safe_line(evidence["status"])
    words = f"{evidence['type_label']}: {styled_state or state}"
    if claim and claim != state:
        words += f" as {claim}" if state == "reported" else f", reported as {claim}"
    if evidence["proof_origin"] == "independent_verifier":
        words += f", verifier {safe_line(evidence['verifier_id']) or 'unnamed'}"
    elif state in ("passed", "failed"):
        words += ", but not by an independent verifier"
    return words
