"""Puts right a session that was stored from a poorer reading of its file than today's."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sessiondb import Client, Error, NotFound, types
from sessiondb._formats.description import DESCRIPTION_KEY, Description
from sessiondb._formats.findings import Entry, Fields, Rewind, Storable, Title, TitleRank
from sessiondb._formats.ledger import (
    REWINDS_KEY,
    Ledger,
    Rewinds,
    imported_messages,
    ledger_page,
)
from sessiondb_engine.core.text import whole_characters

EDITED = "it has been edited since"


class Correction(NamedTuple):
    # What is still to be written in the usual way.
    findings: list[Storable]
    is_rewritten: bool = False
    # Why it was left wrong, if it was.
    note: str = ""


def correct(db: Client, session_id: str, findings: list[Storable]) -> Correction:
    """`findings` are all that one file has for the session."""
    session, rewinds = db.get_session(session_id), Rewinds.load(db, session_id)
    log = list(db.list_messages(session_id, view="log"))
    stored = {message.id: message for message in log}
    read: dict[str, Fields] = {}
    for entry in (each for each in findings if isinstance(each, Entry)):
        read.setdefault(entry.fields["id"], entry.fields)
    ledger = imported_messages(db, session_id)
    order = list(read)
    known_count = max((n for n, each in enumerate(order, start=1) if each in ledger), default=0)
    known = {each: read[each] for each in order[:known_count]}
    missed = {each for each in known if each not in ledger}
    shared = [each for each in known if each in stored]
    is_wrong = (
        bool(missed)
        or shared != [each for each in stored if each in known]
        or any(_differs(stored[each], known[each]) for each in shared)
    )
    must_rewind = any(isinstance(f, Rewind) and f.name not in rewinds.names for f in findings)
    _correct_title(db, session, findings)
    reason = ""
    if (is_wrong or must_rewind) and _is_edited(db, session_id, log, ledger, rewinds):
        reason = EDITED
    elif is_wrong:
        try:
            _rewrite(db, session, _merged(log, known), missed)
        except Error as error:
            if error.reason != "TOO_LARGE":
                raise
            reason = "it is too large to rewrite at once"
    if not reason:
        return Correction(findings, is_rewritten=is_wrong)
    kept: list[Storable] = [
        each
        for each in findings
        if not isinstance(each, Rewind)
        and not (isinstance(each, Entry) and each.fields["id"] in missed)
    ]
    return Correction(kept, note=left_as_it_is(session_id, reason))


def left_as_it_is(session_id: str, reason: str = EDITED) -> str:
    return (
        f"an earlier import read the session {session_id!r} differently, but {reason}, so its "
        "messages were left as they are. To put it right, delete it and import again."
    )


def remove_unless_edited(db: Client, session_id: str) -> bool:
    """For a session that should never have been made. Returns whether it is gone."""
    if ledger := imported_messages(db, session_id):
        log = list(db.list_messages(session_id, view="log"))
        if _is_edited(db, session_id, log, ledger, Rewinds()):
            return False
        with suppress(NotFound):
            db.delete_session(session_id)
    return True


def _differs(message: types.Message, fields: Fields) -> bool:
    return (
        message.role != fields["role"]
        or message.content != whole_characters(fields["content"])
        or len(message.tool_calls) != len(fields.get("tool_calls", ()))
        or ("injected" in message.metadata) != ("injected" in fields["metadata"])
    )


def _is_edited(
    db: Client, session_id: str, log: list[types.Message], ledger: Ledger, rewinds: Rewinds
) -> bool:
    in_play = {each.id for each in log if not each.log_only and each.id not in rewinds.withdrawn}
    return (
        len(log) != len(ledger)
        or any(message.id not in ledger for message in log)
        or in_play != {message.id for message in db.list_messages(session_id)}
    )


def _merged(log: list[types.Message], read: dict[str, Fields]) -> list[Fields | types.Message]:
    """What only the store has, as from another file, stays after the message that it followed."""
    followers: dict[str, list[types.Message]] = {"": []}
    previous = ""
    for message in log:
        if message.id in read:
            previous = message.id
        else:
            followers.setdefault(previous, []).append(message)
    times = {message.id: message.timestamp for message in log}
    merged: list[Fields | types.Message] = [*followers[""]]
    for message_id, fields in read.items():
        merged.append(fields | {"timestamp": fields["timestamp"] or times.get(message_id)})
        merged += followers.get(message_id, ())
    return merged


def _rewrite(
    db: Client,
    session: types.Session,
    messages: Sequence[Fields | types.Message],
    added_ids: set[str],
) -> None:
    """In one transaction, so that nothing is lost. The rewinds are then due again."""
    rewinds = list(db.list_values(prefix=REWINDS_KEY, keys_only=True, session_id=session.id))
    with db.batch() as batch:
        batch.rewrite_messages(session.id, messages, expected_revision=session.transcript_revision)
        batch.update_session(session.id, updated_at=session.updated_at)
        if added_ids:
            batch.put_value(*ledger_page(sorted(added_ids)), session_id=session.id)
        for value in rewinds:
            batch.delete_value(list(value.key), session_id=session.id)


def _correct_title(db: Client, session: types.Session, findings: list[Storable]) -> None:
    """A title that was taken from injected text gives way to the first typed prompt."""
    description = Description.load(db, session.id)
    if description.title_rank != TitleRank.PROMPT or description.title != session.title:
        return
    first = next(iter(db.list_messages(session.id, view="log", page_size=1)), None)
    if not any(isinstance(f, Entry) and first and f.fields["id"] == first.id for f in findings):
        return  # The session begins in another file.
    today = Description(label_names=description.label_names)
    for title in (each for each in findings if isinstance(each, Title)):
        today.consider_title(title)
    if today.title != session.title:
        with db.batch() as batch:
            batch.update_session(session.id, title=today.title, updated_at=session.updated_at)
            batch.put_value(DESCRIPTION_KEY, today.as_json(), format="json", session_id=session.id)
