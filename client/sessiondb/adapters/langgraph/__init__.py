"""LangGraph's checkpoints and long-term memory.

graph = builder.compile(checkpointer=Saver("./state"), store=Store("./state"))
"""

from .._shared.extras import needs_extra

with needs_extra("langgraph", "langgraph-checkpoint"):
    from ._saver import Saver
    from ._store import Store

__all__ = ["Saver", "Store"]
