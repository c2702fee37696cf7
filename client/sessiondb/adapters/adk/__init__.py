"""A session service for Google's Agent Development Kit.

Runner(agent=agent, app_name="travel", session_service=SessionService("./state"))
"""

from .._shared.extras import needs_extra

with needs_extra("adk", "google-adk"):
    from ._service import SessionService, from_uri

__all__ = ["SessionService", "from_uri"]
