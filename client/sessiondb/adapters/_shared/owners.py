"""Whose sessions an adapter writes."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from sessiondb import AsyncClient, Client, FailedPrecondition, InvalidArgument, NotFound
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


def claim(db: Client, session_id: str, owner: str | None) -> None:
    """Before a write: gives the owner a session that exists and has none."""
    with suppress(NotFound):
        if owner and needs_owner(db.get_session(session_id), owner):
            db.update_session(session_id, owner=owner)


async def claim_async(db: AsyncClient, session_id: str, owner: str | None) -> None:
    with suppress(NotFound):
        if owner and needs_owner(await db.get_session(session_id), owner):
            await db.update_session(session_id, owner=owner)
