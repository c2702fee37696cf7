import math
import random

import sessiondb
from sessiondb import types
from tests.support.helpers import fails, reclaim_all, say, user


def spend(client, by, *fields, **options):
    rows = client.list_spend(by, page_size=2, **options)
    return [(*(getattr(row, name) for name in fields), row.usage.total_tokens) for row in rows]


def total(client):
    return next(client.list_spend("phase").pages()).total


def events(client, cursor, kind):
    return [event.session_id for event in client.read_events(cursor=cursor, kinds=kind).events]


def test_spend_adds_up_exactly_by_phase(client, sid):
    assert client.get_cost(sid).summary == "session=s1 tokens=0 cost=$0.0000"
    for phase, read, written, dollars in [
        ("review", 5000, 200, 0.015),
        ("localize", 1000, 100, 0.003),
        ("repair", 2000, 300, 0.006),
        ("planning", 0, 0, 0),
    ]:
        client.record_usage(
            sid, phase=phase, input_tokens=read, output_tokens=written, cost_usd=dollars
        )

    cost = client.get_cost(sid)

    assert (cost.total_tokens, cost.total_cost_usd) == (8600, 0.024)
    assert cost.own.cost_nano_usd == 24_000_000
    assert cost.summary == "session=s1 tokens=8600 cost=$0.0240"
    assert {row.phase: row.share for row in cost.by_phase} == {
        types.PHASE_LOCALIZE: 1100 / 8600,
        types.PHASE_REPAIR: 2300 / 8600,
        types.PHASE_REVIEW: 5200 / 8600,
        types.PHASE_PLANNING: 0,
    }


def test_what_is_not_a_phase_counts_as_unknown(client, sid):
    for phase in ("bogus", "unknown", "", None, 99):
        client.record_usage(sid, phase=phase, input_tokens=1)
        assert client.record_tool_call(sid, "t", phase=phase).phase == types.PHASE_UNSPECIFIED

    assert spend(client, "phase", "phase") == [(types.PHASE_UNSPECIFIED, 5)]


def test_dollars_are_rounded_once_from_their_decimal_text(client, sid):
    for _ in range(10):
        client.record_usage(sid, cost_usd=0.1)
    assert client.get_cost(sid).total_cost_usd == 1

    for dollars, nano_usd in [(0.5e-9, 0), (1.5e-9, 2), (2.5e-9, 2), (1.0000000035, 1_000_000_004)]:
        assert client.record_usage(sid, cost_usd=dollars).usage.cost_nano_usd == nano_usd


def test_a_streamed_reply_counts_once_with_its_final_figures(client, sid, clock):
    def report(output):
        return client.record_usage(
            sid, call_id="m", input_tokens=100, output_tokens=output, cost_usd=output / 1000
        )

    first, repeat = report(9), report(9)
    clock.advance(days=1)
    final = report(159)
    cursor = client.read_events().cursor
    stale = report(9)

    assert [each.changed for each in (first, repeat, final, stale)] == [True, False, True, False]
    own = client.get_cost(sid).own
    assert (own.calls, own.input_tokens, own.output_tokens, own.cost_usd) == (1, 100, 159, 0.159)
    assert stale.usage == own == total(client)
    assert spend(client, "day", "day") == [("2026-05-01", 259)]
    assert client.read_events(cursor=cursor).events == []


def test_a_call_stays_with_the_session_that_reported_it_first(store, client, sid):
    say(client, sid, "a")
    client.record_usage(sid, call_id="m", output_tokens=9)
    fork = client.fork_from_message(sid, "a").id
    elsewhere = store.connect(namespace="other")
    elsewhere.create_session(session_id=sid)

    client.record_usage(fork, call_id="m", output_tokens=159)
    elsewhere.record_usage(sid, call_id="m", output_tokens=1)

    assert (client.get_cost(sid).total_tokens, client.get_cost(fork).total_tokens) == (159, 0)
    assert (client.get_stats().tokens.output, elsewhere.get_stats().tokens.output) == (159, 1)


def test_an_unpriced_call_is_never_free_and_can_be_priced_later(client, sid):
    client.record_usage(sid, call_id="m", input_tokens=5)
    cost = client.get_cost(sid)
    assert not cost.HasField("total_cost_usd")
    assert cost.summary == "session=s1 tokens=5 cost=unknown unpriced_calls=1"

    client.record_usage(sid, call_id="m", input_tokens=5, model="x", phase="repair", cost_usd=2)
    assert not client.record_usage(sid, call_id="m", input_tokens=5).changed

    assert (total(client).unpriced_calls, total(client).cost_usd) == (0, 2)
    assert spend(client, "model", "model") == [("x", 5)]
    assert spend(client, "phase", "phase") == [(types.PHASE_REPAIR, 5)]


def test_totals_by_day_and_model_outlive_their_session(client, sid):
    calls = [("b", "2026-04-01T23:30:00-02:00"), ("a", "1969-12-31T23:59:59Z"), ("a", None)]
    for n, (model, time) in enumerate(calls):
        client.record_usage(sid, call_id=f"c{n}", model=model, input_tokens=10**n, timestamp=time)
    days = [("1969-12-31", "a", 10), ("2026-04-02", "b", 1), ("2026-05-01", "a", 100)]
    assert spend(client, "day_and_model", "day", "model", session_id=sid) == days

    client.delete_session(sid)
    reclaim_all(client)

    assert spend(client, "day_and_model", "day", "model") == days
    april = {"first_day": "2026-04-02", "last_day": "2026-04-02"}
    assert spend(client, "day_and_model", "model", **april) == [("b", 1)]
    assert spend(client, "day", first_day="2027-01-01", last_day="2026-01-01") == []
    assert spend(client, "model", "model") == [("a", 110), ("b", 1)]
    assert spend(client, "session") == []

    client.create_session(session_id=sid)
    client.record_usage(sid, call_id="c0", input_tokens=1)
    assert (client.get_cost(sid).total_tokens, total(client).total_tokens) == (1, 111)


def test_cost_rolls_up_from_subagents_and_is_not_refunded_by_a_delete(client, sid):
    client.create_session(session_id="child", spawned_by=sid)
    client.create_session(session_id="grandchild", spawned_by="child")
    for name, tokens, dollars in [(sid, 1, 0.2), ("child", 10, 0.3), ("grandchild", 100, 0.1)]:
        client.record_usage(name, input_tokens=tokens, cost_usd=dollars)

    assert client.get_cost("child").with_subagents.total_tokens == 110
    assert spend(client, "session", "session_id") == [("child", 10), (sid, 1), ("grandchild", 100)]
    client.delete_session("child")
    cost = client.get_cost(sid)
    assert (cost.total_tokens, cost.with_subagents.total_tokens) == (1, 111)


def test_crossing_a_budget_is_one_event_and_each_report_says_what_is_left(client, sid):
    client.create_session(session_id="child", spawned_by=sid)
    assert client.record_usage("child").remaining == types.RemainingBudget()
    client.set_budget(sid, max_tokens=100, max_cost_usd=1)
    client.set_budget("child", max_tokens=500)
    cursor = client.read_events().cursor

    left = client.record_usage("child", output_tokens=100, cost_usd=0.25).remaining
    assert (left.tokens, left.cost_usd, left.exceeded) == (0, 0.75, False)
    assert events(client, cursor, "budget_exceeded") == []

    for output in (1, 2):
        left = client.record_usage("child", call_id="m", output_tokens=output).remaining
    assert (left.tokens, left.exceeded) == (0, True)
    assert events(client, cursor, "budget_exceeded") == [sid]

    client.record_usage(sid, cost_usd=0.76)
    client.set_budget("child", max_tokens=50)
    client.set_budget("child", max_tokens=50)
    assert events(client, cursor, "budget_exceeded") == [sid, sid, "child"]
    assert events(client, cursor, "budget_set") == ["child"]
    cleared = client.set_budget(sid)
    assert (cleared.HasField("budget"), cleared.remaining.exceeded) == (False, False)


def test_accounting_moves_no_revision(client, sid):
    say(client, sid, "a")
    before = client.get_session(sid)

    client.record_usage(sid, input_tokens=1)
    client.set_budget(sid, max_tokens=0)
    client.record_tool_call(sid, "grep")
    client.record_delivery(sid, "a.py", "h", "full_fresh", delivered_tokens=1)

    assert client.get_session(sid) == before


def test_only_the_older_handle_conflicts_across_a_heartbeat_and_a_usage_row(store, client, sid):
    older = store.connect()
    start = older.get_session(sid).transcript_revision

    first = client.append_messages(sid, [user("a")], expected_revision=start)
    client.update_live_state(sid)
    client.record_usage(sid, call_id="m", output_tokens=1)
    second = client.append_messages(sid, [user("b")], expected_revision=first.revision)

    with fails(sessiondb.Conflict, match=f"revision {second.revision}"):
        older.append_messages(sid, [user("c")], expected_revision=start)


def test_calls_are_listed_by_id_and_then_as_sums(client, sid):
    def listed():
        rows = client.list_spend("call", session_id=sid, page_size=1)
        return [(row.call_id, row.model, row.usage.calls, row.usage.total_tokens) for row in rows]

    for call_id, model in [("b", "x"), ("", "y"), ("a", "x"), ("", "x"), ("", "y")]:
        client.record_usage(sid, call_id=call_id, model=model, input_tokens=5)
    assert listed() == [("a", "x", 1, 5), ("b", "x", 1, 5), ("", "x", 1, 5), ("", "y", 2, 10)]

    client.import_cost(sid, [{"usage": {"input_tokens": 3}}], replace=True)
    assert listed() == [("", "", 1, 3)]
    with fails(sessiondb.InvalidArgument, match="session_id"):
        list(client.list_spend("call"))


def test_bad_amounts_are_refused_and_change_nothing(client, sid):
    cursor = client.read_events().cursor
    for field, value in [
        ("input_tokens", -1),
        ("cache_write_1h_tokens", 2**63 - 1),
        ("cost_nano_usd", -1),
        *(("cost_usd", dollars) for dollars in (-0.1, math.nan, math.inf, 1e300)),
        ("timestamp", types.Session(created_at={"seconds": 2**60}).created_at),
    ]:
        with fails(sessiondb.InvalidArgument, match=field):
            client.record_usage(sid, **{field: value})
    for limit in ({"max_tokens": -1}, {"max_cost_usd": math.nan}, {"max_cost_usd": 1e10}):
        with fails(sessiondb.InvalidArgument):
            client.set_budget(sid, **limit)
    for by, options in [
        (9, {}),
        ("day", {"first_day": "May"}),
        ("model", {"last_day": "2026-05-01"}),
        ("session", {"session_id": sid}),
    ]:
        with fails(sessiondb.InvalidArgument):
            list(client.list_spend(by, **options))
    with fails(sessiondb.LimitExceeded):
        client.record_usage(sid, call_id="x" * 1025)
    with fails(sessiondb.NotFound):
        client.record_usage("nobody")
    assert client.read_events(cursor=cursor).events == []


def test_an_import_replaces_spend_only_when_asked(client, sid):
    client.create_session(session_id="child", spawned_by=sid)
    client.record_usage("child", call_id="m", model="x", output_tokens=7, cost_usd=1)
    rows = [{"phase": "review", "usage": {"input_tokens": 20, "cost_usd": 0.5}}]
    with fails(sessiondb.AlreadyExists):
        client.import_cost("child", rows)

    for _ in range(2):
        imported = client.import_cost("child", rows, replace=True)
    assert not client.record_usage("child", call_id="m", output_tokens=9).changed
    client.delete_session("child")
    assert not client.record_usage(sid, call_id="m", output_tokens=9).changed

    assert imported.summary == "session=child tokens=20 cost=$0.5000"
    assert imported.own == total(client) == client.get_cost(sid).with_subagents


def test_totals_do_not_depend_on_the_order_of_reports_and_a_replay_writes_nothing(client, sid):
    rng = random.Random(5)
    client.create_session(session_id="child", spawned_by=sid)
    reports = [(f"c{rng.randrange(12)}", rng.randrange(3), rng.randrange(50)) for _ in range(60)]

    def replay():
        rng.shuffle(reports)
        with client.batch() as batch:
            for call_id, output, read in reports:
                usage = {"input_tokens": read, "output_tokens": output, "cost_nano_usd": read}
                batch.record_usage(rng.choice([sid, "child"]), call_id=call_id, **usage)
        return client.read_events().latest_revision

    assert replay() == replay()
    final = {call_id: (output, read) for call_id, output, read in sorted(reports)}
    usage = client.get_cost(sid).with_subagents
    assert (usage.calls, usage.total_tokens) == (len(final), sum(map(sum, final.values())))
    assert usage.cost_nano_usd == sum(read for _, read in final.values())
