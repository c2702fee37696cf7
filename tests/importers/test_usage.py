"""Usage, tool calls and compactions, from every format."""

from sessiondb._transfer import import_paths
from tests.importers.test_codex import event, meta, says, wrapped
from tests.importers.transcripts import (
    at,
    line,
    load,
    revision,
    tool_result,
    tool_use,
    write_json,
    write_lines,
)
from tests.support.helpers import assistant, moment, user

RANDOM_ID = "msg_01AbCdEfGhIjKlMnOpQrStUv"
PRICES = {"big": {"input": 5, "output": 25, "cache_write_5m": 6.25, "cache_write_1h": 10}}


def reply(uuid, message_id=RANDOM_ID, model="big", session="s1", **usage):
    message = {"id": message_id, "model": model, "usage": usage}
    return line("assistant", uuid, "Hi", session=session, message=message)


def token_count(total, **last):
    return event("token_count", info={"total_token_usage": {"n": total}, "last_token_usage": last})


def totals(db):
    usage = next(db.list_spend("day").pages()).total
    cached = (usage.cache_read_tokens, usage.cache_write_5m_tokens, usage.cache_write_1h_tokens)
    return usage.calls, usage.input_tokens, usage.output_tokens, *cached


def test_a_streamed_reply_counts_once_in_its_session_its_fork_and_by_hand(db, folder):
    for session in ("s1", "s2"):
        streamed = [
            reply(str(n), session=session, input_tokens=100, output_tokens=output)
            for n, output in enumerate((9, 9, 159, 9))
        ]
        write_lines(folder / session, *streamed, reply("x", "y", "<synthetic>", session))

    assert load(db, folder) == []
    assert not db.record_usage("s2", call_id=RANDOM_ID, output_tokens=9).changed
    assert totals(db) == (1, 100, 159, 0, 0, 0)
    assert [row.day for row in db.list_spend("day")] == ["2025-03-01"]


def test_short_ids_of_different_sessions_are_different_calls(db, folder):
    for session in ("s1", "s2"):
        call = line("assistant", "2", [tool_use("call_1")], session=session)
        write_lines(folder / session, reply("1", "m1", session=session, output_tokens=1), call)

    load(db, folder)

    assert (totals(db)[0], [row.calls for row in db.list_tool_profiles()]) == (2, [2])


def test_prices_may_come_later_and_leave_an_unknown_model_unpriced(db, file):
    written = {
        "cache_creation_input_tokens": 1_344_139,
        "cache_creation": {"ephemeral_1h_input_tokens": 344_139},
    }
    write_lines(file, reply("1", **written), reply("2", "m2", "other", output_tokens=5))
    load(db, file)
    assert not db.get_cost("s1").HasField("total_cost_usd")

    report = import_paths(db, [file], prices=PRICES)

    own, before = db.get_cost("s1").own, revision(db)
    assert (own.cost_usd, own.unpriced_calls, report.unpriced_models) == (9.69139, 1, {"other"})
    assert (load(db, file), load(db, file, prices=PRICES), revision(db)) == ([], [], before)


def test_a_bad_count_is_reported_and_its_message_arrives(db, file):
    counts = [-1, 1.5, "3", True, 10**13, float("nan")]
    write_lines(file, *(reply(str(n), str(n), output_tokens=bad) for n, bad in enumerate(counts)))

    problems = load(db, file)

    assert [each.line for each in problems if "output_tokens" in each.message] == [1, 2, 3, 4, 5, 6]
    assert (db.get_stats().messages, totals(db)[0]) == (6, 0)


def test_codex_counts_skip_repeats_and_a_forks_replay(db, folder):
    first = token_count(1, input_tokens=100, cached_input_tokens=60, cache_write_input_tokens=10)
    turn = [wrapped("turn_context", model="gpt-5"), says("user", "Go"), first, first]
    write_lines(folder / "1", meta("parent"), *turn)
    own = token_count(2, output_tokens=7)
    write_lines(folder / "2", meta("fork", forked_from_id="parent"), meta("parent"), *turn, own)
    write_lines(folder / "3", meta("stranger"), *turn)

    assert load(db, folder) == []

    spent = [db.get_cost(each).total_tokens for each in ("parent", "fork", "stranger")]
    assert (spent, totals(db)) == ([100, 7, 100], (3, 60, 7, 120, 20, 0))
    assert [row.model for row in db.list_spend("model")] == ["gpt-5"]


def test_chat_usage_is_taken_from_the_messages_or_else_from_beside_them(db, folder):
    usage = {
        "prompt_tokens": 10,
        "completion_tokens": 2,
        "prompt_tokens_details": {"cached_tokens": 4},
    }
    each = [user("a"), assistant("b", usage=usage), user("c"), assistant("b", usage=usage)]
    write_json(folder / "1", {"model": "m", "messages": each, "usage": {"prompt_tokens": 20}})
    beside = {"input_tokens": 1, "cache_read_input_tokens": 100}
    write_json(folder / "2", {"model": "m", "messages": [user("z")], "usage": beside})

    assert load(db, folder) == []

    assert totals(db) == (3, 13, 4, 108, 0, 0)
    assert [row.model for row in db.list_spend("model")] == ["m"]


def test_a_tool_call_has_its_size_duration_and_error(db, file):
    calls = [tool_use("a", "Bash", command="make test"), tool_use("b", "")]
    result = [tool_result("a", "no\nsuch target", is_error=True), tool_result("stray", "x")]
    load(db, write_lines(file, line("assistant", "1", calls, 1), line("user", "2", result, 3)))

    failed, unanswered = db.list_tool_calls("s1")

    assert (failed.tool_name, failed.input_tokens, failed.output_tokens) == ("Bash", 5, 3)
    assert (failed.duration_ms, failed.error) == (120_000, "no such target")
    assert moment(failed.timestamp) == at(1)
    assert (unanswered.tool_name, unanswered.duration_ms, unanswered.error) == ("unknown", 0, "")


def test_each_compaction_is_a_snapshot(db, folder):
    write_lines(folder / "1", line("user", "1", "So far", 2, isCompactSummary=True))
    compactions = [wrapped("compacted", 3, message="Before"), wrapped("compacted", 4, message="")]
    write_lines(folder / "2", meta(), *compactions)

    load(db, folder)

    def saved(session_id):
        return [(s.summary, moment(s.created_at)) for s in db.list_snapshots(session_id)]

    assert (saved("s1"), saved("c1")) == ([("So far", at(2))], [("", at(4)), ("Before", at(3))])


def test_a_call_in_another_tier_takes_that_tiers_price_or_none(db, folder):
    million = {"output_tokens": 1_000_000}
    fast, batch = million | {"speed": "fast"}, million | {"service_tier": "batch"}
    write_lines(folder / "1", reply("1", **fast), reply("2", "m2", **batch))
    settings = event("thread_settings_applied", thread_settings={"service_tier": "fast"})
    turn = [wrapped("turn_context", model="big"), settings, says("user", "Go")]
    write_lines(folder / "2", meta(), *turn, token_count(1, **million))
    prices = {"big": PRICES["big"] | {"tiers": {"fast": {"output": 50}}}}

    report = import_paths(db, [folder], prices=prices)

    claude, codex = db.get_cost("s1").own, db.get_cost("c1").own
    assert (claude.cost_usd, claude.unpriced_calls, codex.cost_usd) == (50, 1, 50)
    assert report.unpriced_models == {"big (batch)"}


def test_a_compaction_inside_a_call_and_openais_cache_writes_are_counted(db, folder):
    counts = {"input_tokens": 23_000, "output_tokens": 1_000}
    compaction = {"type": "compaction", "input_tokens": 180_000, "output_tokens": 3_500}
    iterations = [compaction, {"type": "message", **counts}]
    write_lines(folder / "1", reply("1", **counts, iterations=iterations))
    usage = {"prompt_tokens": 70, "prompt_tokens_details": {"cache_write_tokens": 70}}
    write_json(folder / "2", [user("a"), assistant("b", usage=usage)])

    assert load(db, folder) == []

    assert totals(db) == (2, 203_000, 4_500, 0, 70, 0)
