"""Hooks are added in the process that holds the store, and guard writes from every transport."""

import sessiondb
from sessiondb import types
from tests.support.helpers import contents, fails, ids, say, user


def test_a_hook_sees_old_and_new_and_writes_in_the_same_transaction(store, client, sid):
    def note(txn, change):
        assert txn.get_tasks(change.session_id) == change.new
        text = f"{change.old.plan.goal} -> {change.new.plan.goal}"
        txn.append_messages(change.session_id, [user(text)])

    store.holder.add_hook("tasks_saved", note)
    client.save_tasks(sid, {"plan": {"goal": "a"}})
    client.save_tasks(sid, {"plan": {"goal": "b"}})

    assert contents(client, sid) == [" -> a", "a -> b"]


def test_every_kind_of_change_reaches_hooks(store, client):
    seen = {}
    store.holder.add_hook(None, lambda txn, change: seen.update({change.kind: change}))

    created = client.create_session(session_id="s")
    updated = client.set_critic("s", {})
    say(client, "s", "a", "b")
    client.pop_message("s")
    client.rewrite_messages("s", [user("c", id="c")])
    client.clear_messages("s")
    client.save_tasks("s", {})
    entry = client.push_critic_feedback("s", "f")
    client.take_pending_critic_feedback("s")
    client.put_value("k", b"1")
    client.put_value("k", b"2")
    client.delete_values([])
    client.delete_session("s")

    def pair(kind, show=lambda side: side):
        return tuple(side and show(side) for side in (seen[kind].old, seen[kind].new))

    assert pair("session_created") == (None, created)
    assert pair("session_updated") == (created, updated)
    assert pair("session_deleted", lambda session: session.id) == ("s", None)
    assert pair("messages_appended", ids) == (None, ["a", "b"])
    assert pair("message_popped", lambda message: message.id) == ("b", None)
    assert pair("messages_rewritten", ids) == (["a"], ["c"])
    assert pair("messages_cleared", ids) == (["c"], None)
    assert (pair("feedback_pushed"), pair("feedback_taken")) == ((None, entry), (entry, None))
    assert pair("value_put", lambda value: value.data) == (b"1", b"2")
    assert pair("value_deleted", lambda value: value.data) == (b"2", None)
    assert seen["tasks_saved"].event.kind == types.EVENT_KIND_TASKS_SAVED


def test_a_veto_undoes_the_write_and_what_earlier_hooks_wrote(store, client, sid):
    def refuse(txn, change):
        raise ValueError("needs proof")

    store.holder.add_hook("tasks_saved", lambda txn, change: say(txn, sid, "noted"))
    guard = store.holder.add_hook("tasks_saved", refuse)
    cursor = client.read_events().cursor

    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED", match="refuse .*needs proof"):
        client.save_tasks(sid, {"plan": {"goal": "g"}}, request_id="r1")

    assert (client.get_tasks(sid).revision, contents(client, sid)) == (0, [])
    assert client.read_events(cursor=cursor).events == []
    guard.cancel()
    client.save_tasks(sid, {"plan": {"goal": "g"}}, request_id="r1")
    assert contents(client, sid) == ["noted"]


def test_a_hook_may_choose_its_error(store, client, sid):
    def refuse(txn, change):
        raise sessiondb.LimitExceeded("QUOTA", "No more today. " * 2000, used=3)

    store.holder.add_hook("messages_appended", refuse)

    with fails(sessiondb.LimitExceeded, "QUOTA", match="No more today") as caught:
        say(client, sid, "a")
    assert caught.value.used == 3


def test_a_failed_call_that_a_hook_catches_leaves_nothing(store, client, sid):
    def try_it(txn, change):
        with fails(sessiondb.InvalidArgument):
            txn.rewrite_messages(sid, [user("x"), {"content": "no role"}])
        with fails(sessiondb.InvalidArgument):
            txn.create_session(labels={"": ""})

    say(client, sid, "a")
    store.holder.add_hook("value_put", try_it)
    client.put_value("k", b"v")

    assert (contents(client, sid), client.get_value("k").data) == (["a"], b"v")


def test_a_hook_cannot_alter_the_write_by_changing_its_copy(store, client, sid):
    store.holder.add_hook("session_updated", lambda txn, change: change.new.Clear())

    assert client.update_session(sid, title="mine").title == client.get_session(sid).title == "mine"


def test_a_hook_that_sets_itself_off_is_stopped(store, client, sid):
    store.holder.add_hook("messages_appended", lambda txn, c: txn.append_messages(sid, [user("")]))

    with fails(sessiondb.FailedPrecondition, "HOOK_LOOP"):
        say(client, sid, "a")
    assert contents(client, sid) == []


def test_the_client_is_refused_inside_a_hook_and_the_txn_outside_it(store, client, sid):
    kept = []
    store.holder.add_hook("value_put", lambda txn, change: kept.append(txn))
    store.holder.add_hook("tasks_saved", lambda txn, change: store.holder.get_session(sid))
    client.put_value("k", b"")

    with fails(sessiondb.FailedPrecondition, "CLIENT_IN_HOOK"):
        client.save_tasks(sid, {})
    with fails(sessiondb.FailedPrecondition, "TRANSACTION_ENDED"):
        kept[0].get_session(sid)


def test_a_hook_keeps_to_its_namespace_and_ends_with_its_client(store, client):
    seen = []
    with sessiondb.connect(store.path) as owner:
        owner.add_hook(None, lambda txn, change: seen.append(change.session_id))
        client.create_session(session_id="guarded")
        store.connect(namespace="other").create_session()
    client.create_session()

    assert seen == ["guarded"]
