"""The session service."""

import asyncio
import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from google.adk.errors import StaleSessionError
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.errors.session_not_found_error import SessionNotFoundError
from google.adk.events import Event
from google.adk.platform.time import get_time
from google.adk.platform.uuid import new_uuid
from google.adk.sessions import BaseSessionService, Session, State
from google.adk.sessions.base_session_service import GetSessionConfig, ListSessionsResponse

from sessiondb import AlreadyExists, Conflict, NotFound
from sessiondb._formats.messages import first_prompt, to_json
from sessiondb._formats.names import scoped_id, stored_name
from sessiondb.types import Value

from .._shared.connection import Connection, Database
from .._shared.listing import every_session, read_each
from .._shared.locks import SessionLocks
from .._shared.usage import batch_with_usage
from ._events import calls_of, to_events, to_messages
from ._state import PAGE_SIZE, SESSION_STATE_KEY, app_scope, user_scope, write_state

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch
    from sessiondb._deferred import Deferred


# Written with every event and by nothing else, so its revision says whether a Session is stale.
_HEAD_KEY = ("adk", "head")
_READ_ATTEMPTS = 5
_MAX_WINDOW = 2**62


def from_uri(uri: str, **_: object) -> "SessionService":
    """For ADK's `services.yaml`. The URI is a scheme of your choice, a colon, and a target."""
    return SessionService(uri.partition(":")[2].removeprefix("//"))


class SessionService(BaseSessionService):
    """Keeps Google ADK's sessions, events and state. Pass it as a Runner's `session_service`.

    It stands in for `SqliteSessionService`. Events keep the order in which they were appended. A
    session's `user_id` is its owner in the store.

    Args:
        db: A target as `sessiondb.connect` takes it, or an open client.
    """

    def __init__(self, db: Database) -> None:
        self._connection = Connection(db)
        self._db = self._connection.aio
        self._locks = SessionLocks()

    async def create_session(
        self,
        *,
        app_name: str,
        user_id: str,
        state: dict[str, Any] | None = None,
        session_id: str | None = None,
    ) -> Session:
        own_id = (session_id or "").strip() or new_uuid()
        session = Session(id=own_id, app_name=app_name, user_id=user_id)
        session.last_update_time = get_time()
        stored_id = _stored_id(app_name, user_id, own_id)
        try:
            async with self._db.batch() as batch:
                owner, labels = stored_name(user_id), _labels(app_name)
                batch.create_session(session_id=stored_id, owner=owner, labels=labels)
                write_state(batch, state or {}, app_name, user_id, stored_id)
                _put_head(batch, session, session.last_update_time, expected_revision=0)
        except AlreadyExists:
            raise AlreadyExistsError(f"Session with id {own_id} already exists.") from None
        created = await self._without_events(stored_id) or session
        created.state |= await self._shared_state(app_name, user_id)
        return created

    async def get_session(
        self,
        *,
        app_name: str,
        user_id: str,
        session_id: str,
        config: GetSessionConfig | None = None,
    ) -> Session | None:
        stored_id = _stored_id(app_name, user_id, session_id)
        # If a writer outruns every attempt, the session that is returned is stale, and says so.
        for _ in range(_READ_ATTEMPTS):
            if (session := await self._without_events(stored_id)) is None:
                return None
            try:
                session.events = await self._events(stored_id, config or GetSessionConfig())
                session.state |= await self._shared_state(app_name, user_id)
                head = await self._db.get_value(_HEAD_KEY, session_id=stored_id)
            except (NotFound, Conflict):  # It was deleted while it was being read.
                return None
            if str(head.revision) == session._storage_update_marker:
                break
        return session

    async def list_sessions(
        self, *, app_name: str, user_id: str | None = None
    ) -> ListSessionsResponse:
        """With their state and without their events, the most recently updated last."""
        owner = None if user_id is None else stored_name(user_id)
        stored = await every_session(self._db, labels=_labels(app_name), owner=owner)
        sessions = await read_each(self._without_events, [each.id for each in stored])
        shared: dict[str, str] = {}
        for session in sessions:
            if session.user_id not in shared:
                state = await self._shared_state(app_name, session.user_id)
                shared[session.user_id] = json.dumps(state)
            session.state |= json.loads(shared[session.user_id])  # Each gets its own copy.
        sessions.sort(key=lambda each: (each.last_update_time, each.user_id, each.id))
        return ListSessionsResponse(sessions=sessions)

    async def delete_session(self, *, app_name: str, user_id: str, session_id: str) -> None:
        """The app's and the user's state stay."""
        await self._db.delete_session(_stored_id(app_name, user_id, session_id))

    async def get_user_state(self, *, app_name: str, user_id: str) -> dict[str, Any]:
        state = await user_scope(app_name, user_id).read(self._db)
        return {key.removeprefix(State.USER_PREFIX): value for key, value in state.items()}

    async def append_event(self, session: Session, event: Event) -> Event:
        (appended,) = await self._append_shielded(session, [event])
        return appended

    async def append_events(self, session: Session, events: list[Event]) -> list[Event]:
        """Commits the events, their state and their usage together, and then updates `session`."""
        return await self._append_shielded(session, events)

    async def close(self) -> None:
        """Closes the client, unless it was given one."""
        await self._connection.aclose()

    async def _append_shielded(self, session: Session, events: list[Event]) -> list[Event]:
        if all(event.partial for event in events):
            return list(events)
        # A commit that `session` never heard of would leave it stale.
        return await asyncio.shield(self._append(session, events))

    async def _append(self, session: Session, events: list[Event]) -> list[Event]:
        stored_id = _stored_id(session.app_name, session.user_id, session.id)
        async with self._locks.of(stored_id):
            try:
                await self._commit(
                    session, stored_id, [each for each in events if not each.partial]
                )
            except NotFound:
                raise SessionNotFoundError(f"Session {session.id} not found.") from None
            except Conflict:
                raise _stale(session) from None
            return [await BaseSessionService.append_event(self, session, each) for each in events]

    async def _commit(self, session: Session, stored_id: str, events: list[Event]) -> None:
        messages = [message for event in events for message in to_messages(event)]
        delta = {key: value for e in events for key, value in e.actions.state_delta.items()}
        revision = await self._revision_held(session, stored_id)
        title = "" if _has_prompt(session) else first_prompt(messages)
        needs_title = title and not (await self._db.get_session(stored_id)).title
        async with batch_with_usage(self._db, stored_id, calls_of(events)) as batch:
            head = _put_head(batch, session, events[-1].timestamp, revision)
            batch.append_messages(stored_id, messages)
            write_state(batch, delta, session.app_name, session.user_id, stored_id)
            if needs_title:
                batch.update_session(stored_id, title=title)
        session._storage_update_marker = str(head.result().revision)
        session.last_update_time = events[-1].timestamp

    async def _revision_held(self, session: Session, stored_id: str) -> int:
        """A session that has been through JSON has lost its marker, and has only its time."""
        if (marker := session._storage_update_marker) and marker.isdecimal():
            return int(marker)
        head = await self._db.get_value(_HEAD_KEY, session_id=stored_id)
        if json.loads(head.data)["last_update_time"] > session.last_update_time:
            raise _stale(session)
        return head.revision

    async def _without_events(self, stored_id: str) -> Session | None:
        """With the session's own state alone. None for a session that ADK did not create."""
        values: list[Value] = []
        with suppress(NotFound):
            values = await self._db.list_values(
                prefix=["adk"], session_id=stored_id, page_size=PAGE_SIZE
            )
        head = next((value for value in values if tuple(value.key) == _HEAD_KEY), None)
        if head is None:
            return None
        session = Session(**json.loads(head.data))
        own = (value for value in values if tuple(value.key[:-1]) == SESSION_STATE_KEY)
        session.state = dict(json.loads(value.data) for value in own)
        session._storage_update_marker = str(head.revision)
        return session

    async def _shared_state(self, app_name: str, user_id: str) -> dict[str, Any]:
        of_app = await app_scope(app_name).read(self._db)
        return of_app | await user_scope(app_name, user_id).read(self._db)

    async def _events(self, stored_id: str, config: GetSessionConfig) -> list[Event]:
        wanted, since = config.num_recent_events, config.after_timestamp
        if wanted == 0:
            return []
        window = wanted and min(wanted, _MAX_WINDOW)
        while True:  # An event may be several messages, so the window grows until it has enough.
            messages = await self._db.list_messages(stored_id, view="log", last=window)
            events = [e for e in to_events(messages) if since is None or e.timestamp >= since]
            if wanted is None or window is None:
                return events
            if len(events) >= wanted or len(messages) < window:
                return events[-wanted:]
            window *= 2


def _stored_id(app_name: str, user_id: str, session_id: str) -> str:
    return scoped_id(session_id.strip(), "adk", app_name, user_id)


def _labels(app_name: str) -> dict[str, str]:
    return {"app": stored_name(app_name), "source": "adk"}


def _put_head(
    batch: "AsyncBatch", session: Session, update_time: float, expected_revision: int
) -> "Deferred[Value]":
    names = {"id": session.id.strip(), "app_name": session.app_name, "user_id": session.user_id}
    return batch.put_value(
        _HEAD_KEY,
        to_json({**names, "last_update_time": update_time}),
        format="json",
        session_id=_stored_id(session.app_name, session.user_id, session.id),
        expected_revision=expected_revision,
    )


def _has_prompt(session: Session) -> bool:
    return any(event.author == "user" and event.content for event in session.events)


def _stale(session: Session) -> StaleSessionError:
    return StaleSessionError(
        f"Session {session.id} has changed in storage since this copy was read. Nothing was "
        "written. Get the session again, then retry."
    )
