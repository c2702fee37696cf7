"""Whose sessions an adapter writes."""

from collections.abc import Callable
from typing import TypeVar

from sessiondb import AsyncClient, Client, FailedPrecondition, InvalidArgument, NotFound
from sessiondb._backoff import retry_conflicts, retry_conflicts_async
from sessiondb.types import Session
from sessiondb_engine.errors import quote

T = TypeVar("T")


def checked_owner(owner: object) -> str | None:
    """As the store will hold it. A blank one is refused, as it is more likely a bug than a wish."""
    if owner is None:
        return None
    if not isinstance(owner, str) or not owner.strip():
        given = "blank" if isinstance(owner, str) else type(owner).__name__
        raise InvalidArgument(
            "INVALID_FIELD", f"owner is {given}. Give a name, or None.", field="owner"
        )
    return owner.strip()


def owner_function(owner: str | Callable[[T], str | None] | None) -> Callable[[T], str | None]:
    """For an adapter that serves many users, and may be told how to find each."""
    if callable(owner):
        return lambda place: checked_owner(owner(place))
    fixed = checked_owner(owner)
    return lambda _: fixed


def needs_owner(session: Session, owner: str | None) -> bool:
    """Whether it has yet to be given the owner. Raises if it is someone else's."""
    if owner and session.owner not in ("", owner):
        raise FailedPrecondition(
            "OWNER_MISMATCH",
            f"Session {quote(session.id)} has another owner than {quote(owner)}. Nothing was "
            "written. Give each owner's sessions ids of their own.",
            session_id=session.id,
        )
    return bool(owner) and not session.owner


def claim(db: Client, session_id: str, owner: str | None) -> bool:
    """Before a write: gives the owner a session that has none.

    False if there is an owner and no session. Another owner may make it at any moment, so the
    caller may then write only in a commit that creates it, and without `exist_ok`.
    """

    def attempt() -> bool:
        try:
            if needs_owner(session := db.get_session(session_id), owner):
                db.update_session(session_id, owner=owner, expected_revision=session.revision)
        except NotFound:
            return False
        return True

    return not owner or retry_conflicts(attempt)


async def claim_async(db: AsyncClient, session_id: str, owner: str | None) -> bool:
    async def attempt() -> bool:
        try:
            if needs_owner(session := await db.get_session(session_id), owner):
                await db.update_session(session_id, owner=owner, expected_revision=session.revision)
        except NotFound:
            return False
        return True

    return not owner or await retry_conflicts_async(attempt)
