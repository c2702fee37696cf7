"""Session memory for the OpenAI Agents SDK.

await Runner.run(agent, "Hello", session=Session("trip-42", "./state"))
"""

from .._shared.extras import needs_extra

with needs_extra("openai-agents", "openai-agents"):
    from ._session import Session

__all__ = ["Session"]
