"""A session store for the Claude Agent SDK.

ClaudeAgentOptions(session_store=SessionStore("./state"))
"""

from .._shared.extras import needs_extra

with needs_extra("claude", "claude-agent-sdk"):
    from ._store import SessionStore

__all__ = ["SessionStore"]
