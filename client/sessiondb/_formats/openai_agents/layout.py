"""Where the branches and the usage of an OpenAI Agents session are kept. It needs no framework.

The main branch is the session of the same id, and any other is a fork of it. The main one has a
value for each branch name that has been used. Each branch has a value for each turn's usage.
"""

from enum import StrEnum

from ..names import scoped_id, stored_name

MAIN = "main"
LABELS = {"source": "openai-agents"}
BRANCHES_KEY = ("openai-agents", "branches")
USAGE_KEY = ("openai-agents", "usage")


class BranchState(StrEnum):
    ACTIVE = "active"
    DELETED = "deleted"
    CLEARED = "cleared"


def branch_session_id(session_id: str, branch: str) -> str:
    if branch == MAIN:  # An id that a user chose must not open another session's branch.
        return stored_name(session_id, without="@branch/")
    return scoped_id(session_id, "branch", branch)


def branch_key(branch: str) -> tuple[str, ...]:
    return (*BRANCHES_KEY, stored_name(branch))


def usage_key(first_message_id: str) -> tuple[str, ...]:
    """By the turn's first message, so that a turn's usage goes out of sight when the turn does."""
    return (*USAGE_KEY, first_message_id)
