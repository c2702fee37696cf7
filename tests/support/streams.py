"""A client makes unary calls until its stream has opened. With these a test is sure of it."""

from contextlib import suppress

import sessiondb

from .conditions import eventually


def streams_of(db):
    return db._transport._link.server._streams


def open_stream(db):
    """Returns the stream once it takes the client's calls."""

    def opened():
        with suppress(sessiondb.Error):
            db.get_settings()
        return [each for each in streams_of(db) if each.has_opened and not each.is_closing]

    (stream,) = eventually(opened)
    return stream
