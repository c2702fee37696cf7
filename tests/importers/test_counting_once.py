"""Prompts and calls that are written in more than one place, and files that are read only once."""

import pytest

from sessiondb._transfer import import_paths
from tests.importers.test_codex import UUID, event, meta, says, wrapped
from tests.importers.transcripts import line, load, write_lines
from tests.support.helpers import contents

REPLY = {"id": "msg_0123456789abcdefgh", "model": "m", "usage": {"input_tokens": 7}}
PRICES = {"m": {"input": 1_000_000, "output": 0}}


def queue(operation, **extra):
    return {"type": "queue-operation", "operation": operation, "sessionId": "s1", **extra}


ENQUEUE = queue("enqueue", content="Also this")
ATTACHED = {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Also this"}}


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ([queue("remove")], 1),
        ([queue("remove"), ATTACHED], 1),
        ([ATTACHED, queue("remove")], 1),
        ([queue("dequeue"), line("user", "u", "Also this")], 1),
        ([queue("popAll"), queue("remove")], 0),
        ([], 0),
    ],
)
def test_a_queued_prompt_is_a_message_once_if_it_was_taken_up(db, file, lines, count):
    load(
        db,
        write_lines(file, line("user", "1", "Go"), ENQUEUE, *lines, line("assistant", "2", "Done")),
    )

    assert contents(db, "s1") == ["Go", *["Also this"] * count, "Done"]


def test_a_subagents_call_counts_without_its_file_and_once_with_it(db, folder, file):
    data = {"agentId": "a1", "message": {"message": REPLY}}
    load(db, write_lines(file, line("user", "1", "Go"), {"type": "progress", "data": data}))
    assert db.get_cost("s1").with_subagents.total_tokens == 7

    reply = line("assistant", "2", "Hi", message=REPLY, isSidechain=True, agentId="a1")
    load(db, folder, write_lines(folder / "agent-a1.jsonl", reply), reread=True)

    assert db.get_cost("s1").with_subagents.total_tokens == 7


def test_a_fork_that_replays_only_the_counts_of_recorded_calls_adds_nothing(db, folder):
    usage = {"input_tokens": 5, "cached_input_tokens": 0}
    turn = event("task_started", turn_id="t"), says("user", "Go")
    record = wrapped("token_usage_record", turn_id="t", response_id="resp_" + "a" * 20, usage=usage)
    count = event("token_count", info={"total_token_usage": usage, "last_token_usage": usage})
    write_lines(folder / "a.jsonl", meta("parent"), *turn, record, count)
    write_lines(folder / "b.jsonl", meta("fork", forked_from_id="parent"), *turn, count)

    load(db, folder)

    assert db.get_stats().tokens.input == 5


def test_a_call_moves_from_its_former_id_with_its_price(db):
    session_id = db.create_session().id
    db.record_usage(session_id, call_id="old", input_tokens=5, cost_usd=1)

    for _ in range(2):
        db.record_usage(session_id, call_id="new", former_call_id="old", input_tokens=5)

    rows = db.list_spend("call", session_id=session_id)
    assert [(row.call_id, row.usage.cost_usd) for row in rows] == [("new", 1)]


def test_an_unchanged_file_is_read_again_only_if_that_could_add_something(db, file):
    def is_passed_over(**options):
        return import_paths(db, [file], **options).unchanged_files == 1

    lines = [line("assistant", "1", "Hi", message=REPLY)]
    load(db, write_lines(file, *lines))
    assert (is_passed_over(), is_passed_over(reread=True)) == (True, False)

    assert not is_passed_over(prices=PRICES)
    assert db.get_cost("s1").own.cost_usd == 7
    assert is_passed_over(prices=PRICES)

    db.delete_session("s1")
    assert (is_passed_over(), contents(db, "s1")) == (False, ["Hi"])

    write_lines(file, *lines, "damage")
    assert (is_passed_over(), is_passed_over()) == (False, False)


def test_a_rename_in_the_index_reaches_an_unchanged_rollout(db, folder):
    write_lines(folder / f"sessions/rollout-1-{UUID}.jsonl", meta(UUID), says("user", "Go"))
    load(db, folder / "sessions")

    write_lines(folder / "session_index.jsonl", {"id": UUID, "thread_name": "Named"})

    assert (load(db, folder / "sessions"), db.get_session(UUID).title) == ([], "Named")


def test_a_free_variant_and_a_bare_total_stay_unpriced(embedded):
    pytest.importorskip("genai_prices")
    db = embedded.connect(prices="genai-prices")
    session_id = db.create_session().id

    db.record_usage(session_id, model="deepseek/deepseek-r1:free", input_tokens=1000)
    db.record_usage(session_id, model="gpt-5", usage={"prompt_tokens": 0, "total_tokens": 500})

    assert db.get_cost(session_id).own.unpriced_calls == 2
