"""What the tools may reach."""

from dataclasses import dataclass

from mcp.server.mcpserver.exceptions import ToolError

import sessiondb
from sessiondb.types import Session


@dataclass(frozen=True)
class Access:
    db: sessiondb.Client
    # None for every session in the namespace.
    owner: str | None
    lesson_scope: str
    max_tokens: int

    def admits(self, session: Session) -> bool:
        return self.owner in (None, session.owner)

    def session(self, session_id: str) -> Session:
        """Another owner's session fails exactly as one that does not exist."""
        try:
            session = self.db.get_session(session_id)
        except sessiondb.NotFound:
            session = None
        if session is None or not self.admits(session):
            raise ToolError(
                "There is no such session. Take a session_id from search_sessions or list_tasks."
            )
        return session
