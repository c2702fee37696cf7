"""Decides which session a conversation is, although it carries no id.

Each message's id is a digest of the conversation up to it. So two conversations share ids exactly
as far as they agree, and they are one session if either is the beginning of the other.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from sessiondb import Client
from sessiondb_engine.providers.json_values import fingerprint

from ..description import Description
from ..ledger import Ledger, imported_messages


class SessionNamer:
    """For one file."""

    def __init__(self, db: Client) -> None:
        self._db = db
        self._openings: Counter[str] = Counter()

    def name(self, opening_id: str, message_ids: Callable[[], Iterable[str]]) -> str:
        # Two conversations of one file are two sessions, even if they are alike.
        self._openings[opening_id] += 1
        session_id = _session_id(opening_id, self._openings[opening_id])
        while stored := imported_messages(self._db, session_id):
            parting_id = _first_after_parting(stored, message_ids())
            if parting_id is None:
                break
            session_id = _session_id(session_id, parting_id)
        return session_id

    def is_from_first_release(self, opening_id: str) -> bool:
        """Whether that release made a session of the next conversation that opens so."""
        description = Description.load(
            self._db, _session_id(opening_id, self._openings[opening_id] + 1)
        )
        return bool(description.label_names) and not description.edition


def _first_after_parting(stored: Ledger, message_ids: Iterable[str]) -> str | None:
    """Where a conversation goes another way than the stored one, if it does."""
    shared_count, parting_id = 0, None
    for message_id in message_ids:
        if message_id in stored:
            # A gap before it was only a message that the store refused.
            shared_count, parting_id = shared_count + 1, None
        else:
            parting_id = parting_id or message_id
    return None if shared_count == len(stored) else parting_id


def _session_id(*parts: str | int) -> str:
    return f"chat-{fingerprint(*parts)[:16]}"
