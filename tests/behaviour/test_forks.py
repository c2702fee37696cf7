import sessiondb
from sessiondb import types
from tests.support.helpers import contents, fails, moment, say, user


def test_lineage(client, sid):
    client.append_messages(
        sid, [user("zero", id="m0"), user("Try\n  plan B", id="m1"), user("two", id="m2")]
    )
    parent = client.get_session(sid)

    child = client.fork_from_message(f" {sid} ", " m1 ", reason=" why not ")
    grandchild = client.fork_from_message(child.id, "m0", title=" mine ")

    assert list(client.list_messages(child.id)) == list(client.list_messages(sid))[:2]
    assert (child.title, child.fork_reason, child.message_count) == (
        "Fork: Try plan B",
        "why not",
        2,
    )
    assert (child.forked_from_message_id, child.forked_from_index) == ("m1", 1)
    assert (child.parent_session_id, child.root_session_id) == (sid, sid)
    assert (grandchild.parent_session_id, grandchild.root_session_id) == (child.id, sid)
    assert grandchild.HasField("forked_from_index")
    assert (grandchild.forked_from_index, grandchild.title) == (0, "mine")
    assert client.get_session(sid) == parent


def test_default_titles(client, sid):
    def title(content):
        receipt = client.append_messages(sid, [user(content)]).receipts[0]
        return client.fork_from_message(sid, receipt.id).title.removeprefix("Fork: ")

    assert title("a" * 56) == "a" * 56
    assert title("a" * 57) == "a" * 55 + "..."
    assert title("가" * 19) == "가" * 18 + "..."
    assert title(" ") == "session"
    client.update_session(sid, title="The  parent")
    assert title(" ") == "The parent"


def test_a_fork_copies_no_message_and_neither_side_disturbs_the_other(client, sid):
    say(client, sid, *"abc")
    fork = client.fork_from_message(sid, "b").id
    assert client.get_stats().messages == 3

    say(client, sid, "d")
    client.pop_message(fork)
    client.append_messages(fork, [user("the fork's own c", id="c")])

    assert contents(client, sid) == list("abcd")
    assert contents(client, fork) == ["a", "the fork's own c"]
    assert say(client, fork, "a").receipts[0].repeated


def test_only_what_a_fork_shares_outlives_its_parent(client, sid):
    say(client, sid, "a", "popped")
    client.pop_message(sid)
    say(client, sid, "b", "c", "d")
    short, long = (client.fork_from_message(sid, last).id for last in "ac")

    client.rewrite_messages(sid, [])
    assert (client.get_stats().messages, contents(client, long)) == (3, ["a", "b", "c"])
    client.delete_session(long)
    assert (client.get_stats().messages, contents(client, short)) == (1, ["a"])
    client.delete_session(short)
    assert client.get_stats().messages == 0


def test_a_message_that_left_the_live_view_forks_from_the_log(client, sid):
    say(client, sid, "a", "b")
    client.clear_messages(sid)
    say(client, sid, "c")

    assert contents(client, client.fork_from_message(sid, "b").id) == ["a", "b"]
    assert contents(client, client.fork_from_message(sid, "c").id, view="log") == ["c"]


def test_what_a_fork_inherits(client, clock):
    parent = client.create_session(
        kind="notes", hidden=True, owner="ada", labels={"a": "1"}, project_id="shop"
    ).id
    say(client, parent, "m")
    client.update_session(
        parent,
        prompt_override="p",
        last_compaction_mode="llm",
        upstream_session_id="u",
        pinned=True,
    )
    client.set_critic(parent, {"enabled": True, "max_iterations": 2, "status": "reviewing"})
    client.push_critic_feedback(parent, "for the parent")
    tasks = client.save_tasks(parent, {"plan": {"goal": "after m"}, "tasks": [{"id": "1"}]})
    later = clock.advance(minutes=1)

    fork = client.fork_from_message(parent, "m")

    assert (fork.owner, fork.labels, fork.project_id) == ("ada", {"a": "1"}, "shop")
    assert (fork.prompt_override, fork.last_compaction_mode) == ("p", "llm")
    assert (fork.kind, fork.hidden, fork.upstream_session_id) == ("", False, "")
    assert not fork.HasField("pinned_at")
    assert moment(fork.created_at) == later
    assert fork.critic == types.SessionCritic(
        enabled=True, max_iterations=2, status=types.CRITIC_STATUS_IDLE, updated_at=fork.created_at
    )
    copied = client.get_tasks(fork.id)
    assert (copied.plan, copied.tasks) == (tasks.plan, tasks.tasks)
    client.set_critic(parent, {"enabled": False})
    assert not client.fork_from_message(parent, "m").HasField("critic")


def test_a_fork_needs_a_message_of_that_session(client, sid):
    say(client, sid, "a", "b")
    fork = client.fork_from_message(sid, "a", new_session_id="f").id

    with fails(sessiondb.NotFound, "MESSAGE_NOT_FOUND", match="message not found"):
        client.fork_from_message(fork, "b")
    with fails(sessiondb.InvalidArgument, match="message_id is blank"):
        client.fork_from_message(sid, " ")
    with fails(sessiondb.AlreadyExists):
        client.fork_from_message(sid, "a", new_session_id="f")
    assert client.get_stats().sessions == 2


def test_a_fork_from_the_log_keeps_log_only_messages_out_of_its_live_view(client, sid):
    notes = [user(f"note {n}", log_only=True) for n in range(3)]
    client.append_messages(sid, [notes[0], user("a"), *notes[1:], user("b"), user("c", id="c")])
    client.pop_message(sid)

    fork = client.fork_from_message(sid, "c")

    assert (contents(client, fork.id), fork.message_count) == (list("abc"), 3)
    assert contents(client, fork.id, view="log") == contents(client, sid, view="log")


def test_a_fork_may_store_anew_an_id_that_only_its_parent_has(client, sid):
    say(client, sid, *"abcde")
    fork = client.fork_from_message(sid, "c").id

    client.replace_messages(fork, ["c"], [user("own d", id="d")])
    client.compact(fork, keep_recent_tokens=1, post_summary_messages=[user("own e", id="e")])

    assert contents(client, fork)[1:] == ["own e", "b", "own d"]
    with fails(sessiondb.AlreadyExists, "MESSAGE_EXISTS"):
        client.replace_messages(fork, ["d"], [user("inherited", id="a")])


def test_a_repeated_request_makes_one_fork(client, sid):
    say(client, sid, "a")

    first, again = (client.fork_from_message(sid, "a", request_id="r") for _ in range(2))

    assert (first, client.get_stats().sessions) == (again, 2)


def test_a_subagents_fork_outlives_the_family_and_can_undo_its_own_compaction(client, sid):
    subagent = client.create_session(spawned_by=sid).id
    say(client, subagent, *"abcde")
    summary = client.compact(subagent, keep_recent_tokens=3).summary
    fork = client.fork_from_message(subagent, "e").id
    client.compact(fork, keep_recent_tokens=1)

    assert client.delete_session(sid).deleted_count == 2

    client.undo_compaction(fork)
    assert (contents(client, fork), client.get_stats().messages) == ([summary, *"cde"], 5)
    with fails(sessiondb.FailedPrecondition, "NOTHING_TO_UNDO"):
        client.undo_compaction(fork)
