"""What each page shows."""

import re

import pytest

from tests.support.helpers import assistant, say, user
from tests.support.stores import Store
from tests.web.site import TABS, Site, fill_with_hostile_text, words


@pytest.mark.parametrize("transport", ["embedded", "grpc"])
def test_every_page_shows_stored_text_as_text_and_writes_nothing(transport, tmp_path, clock, loop):
    store = Store(tmp_path / "store", transport, clock, loop)
    db = store.connect()
    site, pages = Site(db, loop), fill_with_hostile_text(db)
    revision = db.read_events().latest_revision

    for path, query in pages:
        page = site.get(path, **query).text
        assert "&lt;script&gt;alert(1)" in page
        assert not re.search('<script>|<img src=x|href="javascript|[\x1b\u202e]', page)
    assert "Feedback waiting" in words(site.follow(site.get("sessions", show="all"), "../"))

    assert db.read_events().latest_revision == revision
    store.check_and_close()


def test_empty_pages_say_what_to_do(site, db):
    assert "update_live_state" in site.words("")
    assert "sessiondb import" in site.words("sessions")
    assert "record_usage" in site.words("costs")
    assert "Type something" in site.words("search", q=" ")
    db.create_session(session_id="s")
    hints = ["No messages", "No plan yet", "No events yet", "No usage yet"]
    for tab, hint in zip(TABS, hints, strict=True):
        assert hint in site.words(tab, id="s")
    assert "No session matches" in site.words("sessions", owner="nobody")


def test_a_wrong_address_is_explained(site, db):
    db.create_session(session_id="s")

    assert "'gone'" in site.words("session", 404, id="gone")
    assert "Give the id of a session" in site.words("session", 400)
    assert "Give a whole number" in site.words("session", 400, id="s", start="-1")
    assert "NAME=VALUE" in site.words("sessions", 400, label="x")
    assert "start again" in site.words("sessions", 400, page="x")
    assert "too long" in site.words("search", 400, q="x" * 2000, match="exact")
    assert "no message number 5" in site.words("message", 404, id="s", seq=5)


def test_agents_come_by_urgency_with_their_context_and_subagents(site, db, clock):
    db.update_live_state("silent", activity="working", current_tool="Sleep")
    clock.advance(hours=1)
    subagents = [{"id": "helper", "activity": "working"}, {"id": "gone", "activity": "terminal"}]
    db.update_live_state("busy", activity="working", subagents=subagents)
    db.update_live_state(
        "stuck", activity="waiting", context_tokens=50_000, max_context_tokens=200_000
    )

    shown = site.words("")

    assert re.search("stuck waiting 25% 50k of 200k.*busy working.*helper.*silent stale", shown)
    assert not re.search("gone|Sleep", shown)


def test_a_page_is_sent_again_only_once_its_part_of_the_feed_has_moved(site, db):
    db.create_session(session_id="s")
    cursor = {"Feed-Cursor": site.get("").headers["Feed-Cursor"]}

    site.get("", 204, cursor)
    db.create_session(session_id="other")
    site.get("", 200, cursor)
    site.get("session", 204, cursor, id="s")
    say(db, "s", "Hello")
    site.get("session", 200, cursor, id="s")
    site.get("", 200, {"Feed-Cursor": "of another store"})


def test_sessions_are_filtered_paged_and_nested(site, db, clock):
    with db.batch() as batch:
        for number in range(50):
            batch.create_session(title=f"old{number}")
    clock.advance(minutes=1)
    db.create_session(session_id="s", title="Parent", labels={"team": "a=b"})
    say(db, "s", "m")
    clock.advance(minutes=1)
    db.fork_from_message("s", "m", title="Branch")
    db.create_session(title="Helper", kind="subagent", hidden=True, spawned_by="s")

    first = site.get("sessions")
    assert re.search('depth="0".*?Parent.*?depth="1".*?Branch', first.text, re.DOTALL)
    assert "Helper" not in first.text
    both = words(first) + words(site.follow(first, "Older"))
    assert len(set(re.findall(r"old\d+", both))) == 50
    assert "Helper" in site.words("sessions", kind="subagent")
    assert not re.search(r"old\d", labelled := site.words("sessions", label="team=a=b"))
    assert "Parent" in labelled
    assert "Fork tree Parent Branch Subagents Helper" in site.words("session", id="s")


def test_search_finds_titles_and_leads_to_the_message(site, db):
    db.create_session(session_id="s", title="A Needle case")
    db.append_messages("s", [user("a needle" if n == 300 else f"hay{n}") for n in range(600)])

    found = site.get("search", q="NEEDLE")

    assert "by title or id" in words(found)
    assert "a <mark>needle</mark>" in found.text
    assert 'view=log&amp;at=301&amp;mark=needle#m301"' in found.text
    assert re.search("hay299.*a needle.*hay301", site.words("session", id="s", view="log", at=301))
    assert "No message contains" in site.words("search", q="thimble")


def test_a_result_is_folded_under_its_call_and_a_long_one_is_cut(site, db):
    db.create_session(session_id="s")
    calls = [{"id": name, "name": name, "arguments": {"path": f"{name}.py"}} for name in "abc"]
    results = [
        {"role": "tool", "tool_call_id": "b", "content": "denied", "tool_is_error": True},
        {"role": "tool", "tool_call_id": "a", "content": "x" * 5_000 + "the end"},
    ]
    db.append_messages("s", [assistant("", tool_calls=calls), *results])

    page = site.get("session", id="s")

    assert re.search(
        "a.py.*1,007 more characters.*b.py failed.*denied.*c.py no result", words(page)
    )
    whole = site.follow(page, "show the whole message")
    assert results[1]["content"] in whole.text
    assert site.get("message", id="s", seq=3).text == results[1]["content"]


def test_plan_feedback_and_timeline(site, db):
    db.create_session(session_id="s")
    db.set_plan("s", "Parse it", contract={"verification_commands": ["make test"]})
    db.add_task("s", "Reproduce")
    db.add_evidence("s", "1", {"type": "test_result", "title": "Ran", "status": "passed"})
    db.set_critic("s", {"enabled": True})
    db.push_critic_feedback("s", "Cover blanks")
    db.push_critic_feedback("s", "Cover tabs")
    db.add_decision("s", "Use a guard", reason="It is short")
    db.add_error("s", "It broke")

    plan = site.words("session-plan", id="s")

    assert re.search("Cover blanks.*Cover tabs.*Parse it.*not proved.*reported as passed", plan)
    assert db.get_session("s").critic.pending_feedback_count == 2
    decisions = site.words("session-timeline", id="s", type="decision")
    assert "Use a guard reason: It is short" in decisions
    assert "It broke" not in decisions


def test_charts_have_their_figures_as_text(site, db, clock):
    db.create_session(session_id="s")
    db.create_session(session_id="sub", spawned_by="s")
    db.record_usage("s", model="big", phase="repair", input_tokens=100, cost_usd=3)
    clock.advance(days=1)
    db.record_usage("sub", model="small", phase="review", input_tokens=300, cost_usd=1)
    for phase in ("repair", "review"):
        db.record_tool_call("s", "grep", phase=phase, output_tokens=20)
    db.record_savings("s", "read", original_tokens=800, delivered_tokens=200)

    for page in (site.get("costs"), site.get("session-costs", id="s")):
        for row in (
            "2026-05-02 1 300 $1.00 2026-05-01 1 100 $3.00",
            "big 75% 100 $3.00 small 25% 300 $1.00",
            "repair 75% 100 $3.00",
            "grep 0 2 40",
            "read 800 200 75.0%",
        ):
            assert row in words(page)
        assert re.findall(r'height="([\d.]+)%"><title>', page.text) == ["100.0", "33.33"]

    db.record_usage("s", model="new", input_tokens=600)
    assert re.search("leaves out 1 unpriced call.*new 60% 600 unpriced", site.words("costs"))


def test_the_chart_of_days_names_a_model_that_is_small_over_all_time(site, db, clock):
    db.create_session(session_id="s")
    for number in range(6):
        db.record_usage("s", model=f"old-{number}", input_tokens=1_000)
    clock.advance(days=40)
    db.record_usage("s", model="new", input_tokens=1)

    assert "others" not in site.words("costs", days=30)


def test_amounts_and_spans_are_written_for_people(site, db, clock):
    db.create_session(session_id="s")
    db.record_usage("s", model="dear", input_tokens=1, cost_usd=1234.565)
    db.record_usage("s", model="cheap", input_tokens=1, cost_usd=0.0042)
    db.add_milestone("s", "Begun")
    clock.advance(days=8, hours=3, seconds=27)
    db.add_milestone("s", "Done")

    assert "dear 100% 1 $1,234.57 cheap 0% 1 $0.0042" in site.words("costs")
    assert "over 8d 3h" in site.words("session-timeline", id="s")


def test_a_command_given_as_words_is_shown_as_typed(site, db):
    db.create_session(session_id="s")
    commands = [["bash", "-lc", "git diff --stat"], ["rg", "two words"], ["odd", 1]]
    calls = [{"name": "shell", "arguments": {"command": each}} for each in commands]
    db.append_messages("s", [assistant("", tool_calls=calls)])

    shown = site.words("session", id="s")

    for line in ("git diff --stat", "rg 'two words'", '["odd", 1]'):
        assert f"shell {line} no result" in shown
    assert '["bash", "-lc", "git diff --stat"]' in shown
