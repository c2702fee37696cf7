"""Rules, which need the extra `rules`."""

import re
from pathlib import Path

import pytest

import sessiondb
from sessiondb import types
from sessiondb_engine import limits
from tests.support.helpers import assistant, contents, fails, say, user
from tests.support.processes import python

pytest.importorskip("cel_expr_python", reason="the extra `rules` is not installed")

WITHOUT_THE_EXTRA = """
import sys
sys.modules["cel_expr_python"] = None
import sessiondb
with sessiondb.connect(sys.argv[1]) as db:
    for write in (
        lambda: db.add_task("s", "guarded"),
        lambda: db.put_rule("new", kinds="value_put", expression="true"),
        lambda: db.put_value("unguarded", "v"),
        lambda: db.delete_rule("few"),
        lambda: db.add_task("s", "no longer guarded"),
    ):
        try:
            write()
            print("ok")
        except sessiondb.FailedPrecondition as error:
            print(error.reason)
"""


@pytest.fixture
def db(embedded):
    client = embedded.connect()
    client.create_session(session_id="s", owner="ann")
    return client


def rejected(match=None):
    return fails(sessiondb.FailedPrecondition, "RULE_REJECTED", match)


def test_a_false_rule_undoes_the_write_for_every_client(store, client, sid):
    rule = client.put_rule(
        "few", kinds="tasks_saved", expression="size(new.tasks) <= 2", message="Two at most."
    )
    other = store.connect()
    other.add_task(sid, "a")
    other.add_task(sid, "b" * 5000)

    with rejected("^Two at most.$") as caught:
        other.add_task(sid, "c")
    with rejected(), other.batch() as batch:
        batch.append_messages(sid, [user("undone")])
        batch.save_tasks(sid, {"tasks": [{"id": each} for each in "abc"]})

    assert (caught.value.rule, contents(client, sid)) == ("few", [])
    assert list(client.list_rules()) == [rule]
    elsewhere = store.connect(namespace="other")
    elsewhere.save_tasks(elsewhere.create_session().id, {"tasks": [{"id": each} for each in "abc"]})
    assert [client.delete_rule("few").deleted_count for _ in range(2)] == [1, 0]
    assert other.add_task(sid, "c").id == "3"


@pytest.mark.parametrize(
    ("kinds", "expression", "complaint"),
    [
        ("tasks_saved", "size(new.taks) < 2", "undefined field 'taks'"),
        (["tasks_saved", "value_put"], "size(new.tasks) < 2", "for value_put"),
        ("messages_appended", "new.all(m, m.rol == 'user')", "undefined field 'rol'"),
        ("tasks_saved", "event.time > 0", "undefined field 'time'"),
        ("tasks_saved", "size(new.tasks)", "gives int"),
        ("tasks_saved", "1 +", "Syntax error"),
        ("tasks_saved", "(" * 500, "does not compile"),
        ("tasks_saved", " ", "blank"),
        ([], "true", "kinds is empty"),
        ([99], "true", "no EventKind"),
        ("rules_changed", "false", "own removal"),
    ],
    ids=range(11),
)
def test_a_bad_rule_is_refused_when_it_is_set(db, kinds, expression, complaint):
    with fails(sessiondb.InvalidArgument, match=complaint):
        db.put_rule("bad", kinds=kinds, expression=expression)

    assert list(db.list_rules()) == []


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("{'a': true}[new[0].content]", "RULE_FAILED"),
        ("int(new[0].content) > 0", "RULE_FAILED"),
        ("new[0].role.matches(new[0].content + '(')", "RULE_FAILED"),
        ("dyn(new[0].content)", "RULE_FAILED"),
        ("new.all(a, new.all(b, a.role == b.role))", "RULE_TOO_COSTLY"),
    ],
)
def test_a_rule_that_cannot_be_checked_refuses_and_quotes_no_text(db, expression, reason):
    db.put_rule("broken", kinds="messages_appended", expression=expression)

    with fails(sessiondb.FailedPrecondition, reason, match="'broken'") as caught:
        db.append_messages("s", [user("secret")] * 200)

    assert "secret" not in str(caught.value)


def test_what_is_absent_is_null_or_empty(db):
    db.put_rule("grow", kinds="value_put", expression="old == null || new.data > old.data")
    db.put_rule("first", kinds="messages_appended", expression="size(old) == 0 && size(new) == 1")
    db.put_rule("keep", kinds="messages_cleared", expression="size(old) < 1")
    db.put_value("k", "b")
    say(db, "s", "m")

    with rejected("Rule 'grow' refused value_put"):
        db.put_value("k", "a")
    with rejected():
        db.clear_messages("s")


def test_each_kind_of_change_has_the_type_that_its_rules_are_checked_with(db, clock):
    changes = []
    db.add_hook(None, lambda _, change: changes.append(change))
    every_kind = set(types.EventKind.values()) - {0, types.EVENT_KIND_RULES_CHANGED}
    db.put_rule("any", kinds=every_kind, expression="type(old) == type(old) && new == new")
    db.append_messages("s", [user("q " * 50), assistant("a " * 50)] * 10)
    db.compact("s", strategy="cut", keep_recent=2)
    db.undo_compaction("s")
    db.pop_message("s")
    db.clear_messages("s")
    db.add_task("s", "t")
    db.set_critic("s", {"pending_feedback": "A"})
    db.acknowledge_critic_feedback("s", db.take_pending_critic_feedback("s", ttl_seconds=1).lease)
    db.put_value("k", "v")
    db.delete_value("k")
    db.add_milestone("s", "m")
    db.set_budget("s", max_tokens=1)
    db.record_usage("s", input_tokens=9)
    db.update_live_state("s", slug="x")
    db.update_settings(artifact_root="/tmp/a")
    db.acquire_lease("driver")
    db.begin_step("s", "c")
    db.delete_session("s")

    for change in [each for each in changes if each.event.kind in every_kind]:
        value = change.new or change.old
        is_list = isinstance(value, list)
        field = (value[0] if is_list else value).DESCRIPTOR.fields[-1].name
        place = "new[0]" if is_list else "new"
        db.put_rule("typed", kinds=change.kind, expression=f"true || has({place}.{field})")
        with fails(sessiondb.InvalidArgument, match="undefined field"):
            db.put_rule("typed", kinds=change.kind, expression=f"has({place}.misspelt)")


def test_no_rule_blocks_its_own_removal_or_an_erasure(db):
    db.put_value("k", "v", owner="ann")
    every_kind = set(types.EventKind.values()) - {0, types.EVENT_KIND_RULES_CHANGED}
    db.put_rule("never", kinds=every_kind, expression="false")
    with rejected():
        db.delete_session("s")

    db.erase_owner("ann")

    assert (list(db.list_sessions()), list(db.list_values(owner="ann"))) == ([], [])
    with rejected():
        db.create_session()
    db.put_rule("also", kinds="value_put", expression="false")
    with rejected(), db.batch() as batch:
        batch.delete_rule("never")
        batch.put_value("k", "v")
    db.add_hook("rules_changed", lambda txn, _: txn.put_value("audit", "removed"))
    assert db.delete_rule("never").deleted_count == 1


def test_a_rule_guards_what_a_hook_writes(db):
    db.put_rule("never", kinds="value_put", expression="false")
    db.add_hook("tasks_saved", lambda txn, _: txn.put_value("k", "v"))

    with rejected():
        db.add_task("s", "t")


def test_a_process_without_the_extra_refuses_the_guarded_writes(embedded, db):
    db.put_rule("few", kinds="tasks_saved", expression="true")

    with python(WITHOUT_THE_EXTRA, embedded.path) as child:
        outcomes = child.stdout.read().split()

    assert outcomes == ["RULES_UNAVAILABLE", "RULES_UNAVAILABLE", "ok", "ok", "ok"]


def test_the_rules_in_the_manual_do_what_it_says(db):
    page = (Path(__file__).parents[2] / "docs/hooks.md").read_text()
    rows = re.findall(r"^\| ([\w -]+) \| (`\w+_[\w`, ]+) \| `(.*)` \|$", page, re.M)
    for name, kinds, expression in rows:
        db.put_rule(
            name, kinds=re.findall(r"\w+", kinds), expression=expression.replace("\\|", "|")
        )
    db.put_value(["receipts", "1"], "paid")
    db.begin_step("s", "approved", name="pay", needs_approval=True)
    db.resolve_step("s", "approved", "approve")
    assert db.run_once("s", "approved", lambda: "paid", name="pay") == "paid"

    for write in (
        db.create_session,
        lambda: db.update_session("s", owner=""),
        lambda: say(db, "s", "-----BEGIN PRIVATE KEY-----"),
        lambda: db.put_value(["receipts", "1"], "again"),
        lambda: db.begin_step("s", "unasked", name="pay"),
    ):
        with rejected():
            write()


def test_rules_are_limited_in_number_and_length(db):
    with db.batch() as batch:
        for number in range(limits.MAX_RULES):
            batch.put_rule(str(number), kinds="value_put", expression="true")

    for name, expression in (("more", "true"), ("0", "true //" + "x" * limits.MAX_RULE_BYTES)):
        with fails(sessiondb.LimitExceeded):
            db.put_rule(name, kinds="value_put", expression=expression)
    assert db.put_rule("0", kinds="value_put", expression="false").name == "0"
