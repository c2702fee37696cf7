"""Storage for Strands Agents.

Agent(session_manager=SnapshotSessionManager("trip-42", storage=Storage("./state")))
"""

from .._shared.extras import needs_extra

with needs_extra("strands", "strands-agents"):
    from ._storage import Storage

__all__ = ["Storage"]
