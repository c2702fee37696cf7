import re
from datetime import UTC, datetime, timedelta, timezone

import pytest

import sessiondb
from tests.support.helpers import contents, fails, ids, moment, reclaim_all, say
from tests.support.stores import START


def test_a_new_store_is_empty(client):
    assert list(client.list_sessions(include_hidden=True)) == []
    assert client.get_stats() == sessiondb.types.Stats()


def test_a_created_session_reads_back(client):
    session = client.create_session(
        title=" as typed ", kind=" notes ", owner="ada", labels={"team": "core"}, project_id="p"
    )

    assert re.fullmatch("[0-9a-f]{16}", session.id)
    assert (session.title, session.kind, session.owner) == (" as typed ", "notes", "ada")
    assert (session.labels, session.project_id) == ({"team": "core"}, "p")
    assert session.root_session_id == session.id
    assert moment(session.created_at) == moment(session.updated_at) == START
    assert client.get_session(session.id) == session


def test_an_own_id_is_taken_once(client):
    first = client.create_session(session_id=" trip-42 ", title="first")

    with fails(sessiondb.AlreadyExists, "SESSION_EXISTS") as caught:
        client.create_session(session_id="trip-42")

    assert caught.value.session_id == first.id == "trip-42"
    assert client.create_session(session_id="trip-42", title="second", exist_ok=True) == first


def test_bad_creations_store_nothing(client):
    for arguments in ({"kind": " main "}, {"session_id": "  "}, {"labels": {" ": "x"}}):
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
            client.create_session(**arguments)
    with fails(sessiondb.NotFound, "SESSION_NOT_FOUND"):
        client.create_session(spawned_by="nobody")

    assert client.get_stats().sessions == 0


def test_no_write_creates_its_session(client):
    calls = [
        lambda: client.get_session("ghost"),
        lambda: client.update_session("ghost", title="x"),
        lambda: say(client, "ghost", "hi"),
        lambda: list(client.list_messages("ghost")),
        lambda: client.save_tasks("ghost", {}),
        lambda: client.get_tasks("ghost"),
        lambda: client.set_critic("ghost", {}),
        lambda: client.take_pending_critic_feedback("ghost"),
        lambda: client.put_value("k", b"", session_id="ghost"),
    ]
    for call in calls:
        with fails(sessiondb.NotFound, "SESSION_NOT_FOUND", match="session not found: 'ghost'"):
            call()


def test_an_update_touches_only_what_it_is_given(client, clock):
    created = client.create_session(title="old", owner="ada", labels={"a": "1"}, project_id="p")
    later = clock.advance(minutes=1)

    updated = client.update_session(created.id, title=" new ", owner=None, prompt_override=" x ")

    assert (updated.title, updated.owner, updated.prompt_override) == ("new", "", " x ")
    assert (updated.labels, updated.project_id) == ({"a": "1"}, "p")
    assert (moment(updated.created_at), moment(updated.updated_at)) == (START, later)
    assert updated.revision > created.revision
    assert client.update_session(created.id, labels={"b": "2"}).labels == {"b": "2"}
    assert client.update_session(created.id, labels=None).labels == {}


def test_an_update_that_changes_nothing_writes_nothing(client, sid, clock):
    before = client.update_session(sid, upstream_session_id="resp_1")
    clock.advance(minutes=1)

    assert client.update_session(sid, upstream_session_id=" resp_1 ") == before
    assert client.update_session(sid) == before


def test_touch_stores_even_an_earlier_time(client, sid, clock):
    seoul = datetime(2020, 1, 1, 9, tzinfo=timezone(timedelta(hours=9)))

    touched = client.update_session(sid, updated_at=seoul)

    assert moment(touched.updated_at) == datetime(2020, 1, 1, tzinfo=UTC)
    later = clock.advance(hours=1)
    assert moment(client.update_session(sid, updated_at=None).updated_at) == later


def test_pin_and_archive_exclude_each_other(client, sid, clock):
    def marks(session):
        return session.HasField("pinned_at"), session.HasField("archived_at")

    assert marks(client.update_session(sid, pinned=True)) == (True, False)
    later = clock.advance(minutes=1)
    assert moment(client.update_session(sid, pinned=True).pinned_at) == later
    assert marks(client.update_session(sid, archived=False)) == (True, False)
    assert marks(client.update_session(sid, archived=True)) == (False, True)
    assert marks(client.update_session(sid, pinned=False)) == (False, True)
    assert say(client, sid, "still writable").receipts
    assert marks(client.update_session(sid, pinned=True, archived=False)) == (True, False)
    with fails(sessiondb.InvalidArgument):
        client.update_session(sid, pinned=True, archived=True)


def test_a_stale_revision_is_refused_and_told_the_current_one(client, sid):
    seen = client.get_session(sid).revision
    current = client.update_session(sid, title="theirs", expected_revision=seen).revision

    for call in (client.update_session, client.delete_session):
        with fails(sessiondb.Conflict, "STALE_REVISION") as caught:
            call(sid, expected_revision=seen)
        assert (caught.value.current_revision, caught.value.expected_revision) == (current, seen)
    assert client.get_session(sid).title == "theirs"


def test_record_transcript_and_tasks_have_their_own_revisions(client, sid):
    before = client.get_session(sid)

    appended = say(client, sid, "hello")
    saved = client.save_tasks(sid, {})
    client.put_value("k", b"v", session_id=sid)
    renamed = client.update_session(sid, title="x", expected_revision=before.revision)

    assert renamed.transcript_revision == appended.revision > before.transcript_revision
    assert client.get_tasks(sid).revision == saved.revision


def test_a_recreated_session_starts_clean_at_new_revisions(client, sid):
    say(client, sid, "old")
    client.save_tasks(sid, {"plan": {"goal": "old"}})
    client.set_critic(sid, {})
    client.push_critic_feedback(sid, "old")
    client.put_value("k", b"old", session_id=sid, ttl_seconds=60)
    old = client.get_session(sid)

    assert client.delete_session(sid).deleted_count == 1
    assert client.delete_session(sid).deleted_count == 0
    new = client.create_session(session_id=sid)

    assert min(new.revision, new.transcript_revision) > max(old.revision, old.transcript_revision)
    assert contents(client, sid, view="log") == []
    assert not client.get_tasks(sid).HasField("plan")
    assert client.take_pending_critic_feedback(sid).feedback == ""
    assert list(client.list_values(session_id=sid)) == []


def test_delete_cascades_to_subagents_but_not_to_forks(client, sid):
    say(client, sid, "shared")
    child = client.create_session(spawned_by=sid, hidden=True)
    client.create_session(spawned_by=child.id)
    fork = client.fork_from_message(sid, "shared")

    assert client.delete_session(sid).deleted_count == 3

    assert list(client.list_sessions(include_hidden=True)) == [fork]
    assert contents(client, fork.id) == ["shared"]


def test_a_large_session_is_unlinked_at_once_and_reclaimed_in_steps(client, sid):
    client.append_messages(sid, [{"role": "user"}] * 2500)

    with client.batch() as batch:
        batch.delete_session(sid)
        during = batch.get_stats()
    reclaim_all(client)

    assert during.result().sessions == 0
    assert 0 < during.result().messages < 2500
    assert client.get_stats().messages == 0


def test_lists_go_by_update_then_creation_then_id(client, clock):
    for name in ("b", "a", "old"):
        client.create_session(session_id=name)
    clock.advance(seconds=1)
    client.create_session(session_id="young")
    say(client, "old", "an append counts as an update")

    assert ids(client.list_sessions()) == ["young", "old", "a", "b"]
    assert ids(client.list_sessions(page_size=1)) == ["young", "old", "a", "b"]


@pytest.mark.parametrize("page_size", [None, 1])
def test_list_filters(client, page_size):
    client.create_session(session_id="a", owner="ada", labels={"x": "1", "y": "2"})
    client.create_session(session_id="b", owner="ada", kind="notes", labels={"x": "1"})
    client.create_session(session_id="c", spawned_by="a", hidden=True, kind="notes")
    client.create_session(session_id="d", owner="bob", project_id="shop")
    client.update_session("b", pinned=True)
    client.update_session("d", archived=True)
    say(client, "a", "m")
    client.fork_from_message("a", "m", new_session_id="e")

    def found(**filters):
        return "".join(ids(client.list_sessions(page_size=page_size, **filters)))

    assert (found(), found(include_hidden=True)) == ("abde", "abcde")
    assert (found(owner="ada"), found(owner="nobody"), found(owner="")) == ("abe", "", "")
    assert (found(kind="notes", include_hidden=True), found(kind="")) == ("bc", "ade")
    assert (found(labels={"x": "1"}), found(labels={"x": "1", "y": "2"})) == ("abe", "ae")
    assert (found(labels={"y": ""}), found(labels={"x": "1"}, kind="notes")) == ("", "b")
    assert (found(spawned_by="a"), found(spawned_by="a", include_hidden=True)) == ("", "c")
    assert (found(pinned=True), found(pinned=False)) == ("b", "ade")
    assert (found(archived=True), found(archived=False)) == ("d", "abe")
    assert (found(project_id="shop"), found(parent_session_id="a")) == ("d", "e")

    client.update_session("a", owner="bob", labels=None)
    assert (found(owner="bob"), found(labels={"y": "2"})) == ("ad", "e")


def test_a_page_token_serves_only_its_own_query(client):
    for name in "abc":
        client.create_session(session_id=name, owner="ada")
    token = next(client.list_sessions(page_size=1).pages()).next_page_token

    assert ids(client.list_sessions(page_token=token)) == ["b", "c"]
    for arguments in ({"page_token": token, "owner": "ada"}, {"page_token": "nönsense"}):
        with fails(sessiondb.InvalidArgument, "INVALID_PAGE_TOKEN"):
            list(client.list_sessions(**arguments))


def test_namespaces_are_separate_worlds(store, client, sid):
    other = store.connect(namespace="other")
    say(client, sid, "ours")
    client.put_value("k", b"ours", request_id="r1")

    other.create_session(session_id=sid)
    other.put_value("k", b"theirs", request_id="r1")

    assert (contents(client, sid), contents(other, sid)) == (["ours"], [])
    assert (client.get_value("k").data, other.get_value("k").data) == (b"ours", b"theirs")
    assert len(other.read_events(from_oldest=True).events) == 2
    with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
        other.read_events(cursor=client.read_events().cursor)


def test_no_session_is_listed_twice_however_they_change_between_pages(client, clock):
    for name in "edcba":
        client.create_session(session_id=name)
    pages = client.list_sessions(page_size=2).pages()
    next(pages)

    clock.advance(minutes=1)
    say(client, "a", "moves one that was listed")
    say(client, "d", "moves one that was not")
    client.delete_session("b")

    assert [session.id for page in pages for session in page.sessions] == ["c", "e"]
