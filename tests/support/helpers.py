"""Small things that many tests say."""

from contextlib import contextmanager
from datetime import UTC

import pytest


def user(content, **fields):
    return {"role": "user", "content": content, **fields}


def assistant(content, **fields):
    return {"role": "assistant", "content": content, **fields}


def say(client, session_id, *contents):
    """Appends user messages, each with its text for an id."""
    return client.append_messages(session_id, [user(text, id=text) for text in contents])


def contents(client, session_id, **options):
    return [message.content for message in client.list_messages(session_id, **options)]


def ids(items):
    return [item.id for item in items]


def moment(timestamp):
    return timestamp.ToDatetime(UTC)


def reclaim_all(client):
    while client.reclaim().more:
        pass


@contextmanager
def fails(error_type, reason=None, match=None):
    with pytest.raises(error_type, match=match) as caught:
        yield caught
    assert reason in (None, caught.value.reason)
