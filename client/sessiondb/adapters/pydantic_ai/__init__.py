"""A conversation store for Pydantic AI.

store = ConversationStore("./state")
await store.save(await agent.run(prompt, conversation=await store.load("trip-42")))
"""

from .._shared.extras import needs_extra

with needs_extra("pydantic-ai", "pydantic-ai-slim"):
    from ._store import ConversationStore

__all__ = ["ConversationStore"]
