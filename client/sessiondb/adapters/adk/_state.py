"""ADK's state in its three scopes. Each key is a value, so writers of different keys never meet."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from google.adk.sessions import State

from sessiondb import AsyncClient
from sessiondb._formats.messages import to_json
from sessiondb._formats.names import stored_name

from ._events import plain

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch

PAGE_SIZE = 1_000
SESSION_STATE_KEY = ("adk", "state")


class Scope(NamedTuple):
    prefix: tuple[str, ...]
    owner: str | None = None
    session_id: str | None = None

    async def read(self, db: AsyncClient) -> dict[str, Any]:
        """With the keys as ADK has them, `app:` and `user:` included."""
        values = await db.list_values(
            prefix=self.prefix, owner=self.owner, session_id=self.session_id, page_size=PAGE_SIZE
        )
        return dict(json.loads(value.data) for value in values)


def app_scope(app_name: str) -> Scope:
    return Scope(("adk", "app", stored_name(app_name)))


def user_scope(app_name: str, user_id: str) -> Scope:
    return Scope(("adk", "user", stored_name(app_name)), owner=stored_name(user_id))


def write_state(
    batch: "AsyncBatch", delta: Mapping[str, Any], app_name: str, user_id: str, session_id: str
) -> None:
    for key, value in delta.items():
        if key.startswith(State.TEMP_PREFIX):
            continue
        if key.startswith(State.APP_PREFIX):
            scope = app_scope(app_name)
        elif key.startswith(State.USER_PREFIX):
            scope = user_scope(app_name, user_id)
        else:
            scope = Scope(SESSION_STATE_KEY, session_id=session_id)
        batch.put_value(
            (*scope.prefix, stored_name(key)),
            to_json([key, plain(value)]),
            format="json",
            owner=scope.owner,
            session_id=scope.session_id,
        )
