"""Changes the live view as the source did: once, and leaving the log as it is."""

from collections.abc import Collection
from itertools import groupby, takewhile
from typing import Literal

from sessiondb import Client, types
from sessiondb._formats.findings import Rewind
from sessiondb._formats.ledger import REWINDS_KEY, Rewinds, packed_ids

_FIRST_LOOK = 32


def apply_rewind(db: Client, rewind: Rewind, earlier: Rewinds) -> None:
    """Raises STALE_REVISION if the session changes meanwhile."""
    session = db.get_session(rewind.session.id)
    moving = {*rewind.withdrawn, *rewind.ending}
    live = _reaching_back_to(db, session.id, moving, "live")
    present = {message.id: message for message in live if message.id in moving}
    # One that is absent and that no import withdrew was removed by the user, and stays out.
    absent = {each for each in rewind.ending if each not in present and each in earlier.withdrawn}
    logged = _reaching_back_to(db, session.id, absent, "log") if absent else []
    held = {message.id: message for message in logged if message.id in absent} | present
    ending = [held[each] for each in rewind.ending if each in held]
    if ending and present:  # The store may already hold what the source added afterwards.
        later = list(takewhile(lambda message: message.id not in moving, reversed(live)))
        ending += reversed(later)
        moving.update(message.id for message in later)

    with db.batch() as batch:
        batch.update_session(session.id, title=session.title, expected_revision=session.revision)
        for is_moving, run in groupby((message.id for message in live), moving.__contains__):
            if is_moving:
                batch.replace_messages(session.id, list(run), [])
        if ending:
            batch.append_messages(session.id, ending)
        batch.update_session(session.id, updated_at=session.updated_at)
        key = (*REWINDS_KEY, rewind.name)
        batch.put_value(key, packed_ids(rewind.withdrawn), session_id=session.id)
    earlier.add(rewind.name, packed_ids(rewind.withdrawn))


def _reaching_back_to(
    db: Client, session_id: str, ids: Collection[str], view: Literal["live", "log"]
) -> list[types.Message]:
    """The end of a view, long enough to hold those of the messages that it has."""
    count = len(ids) + _FIRST_LOOK
    while True:
        messages = list(db.list_messages(session_id, view=view, last=count))
        if len(messages) < count or sum(message.id in ids for message in messages) == len(ids):
            return messages
        count *= 8
