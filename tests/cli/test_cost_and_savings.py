import json
import os

import pytest

from sessiondb._transfer.documents.accounting.hawk import parse_phase
from tests.support.helpers import moment

ROW = {"input_tokens": 5, "output_tokens": 1, "total_tokens": 6, "cost_usd": 0.1}
LEDGER = {
    "sessionId": "p",
    "startTime": "2026-01-02T03:04:05Z",
    "totalOriginalTokens": 1000,
    "totalDeliveredTokens": 250,
    "savingsPercent": 75,
    "byTool": {"réad": {"calls": 2, "original": 900, "delivered": 250}},
}


@pytest.fixture
def file(tmp_path):
    def write(document, encoding="utf-8"):
        path = tmp_path / "in.json"
        text = document if isinstance(document, str) else json.dumps(document, ensure_ascii=False)
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def exported(run, tmp_path):
    def export(*arguments):
        path = tmp_path / "new" / "out.json"
        run(*arguments, "--export", path)
        assert list(path.parent.iterdir()) == [path]
        return json.loads(path.read_text(encoding="utf-8"))

    return export


def words(result):
    return " ".join(result.stdout.split())


def test_cost_by_each_grouping(run, db):
    db.create_session(session_id="main", title="Fix it")
    db.create_session(session_id="sub", spawned_by="main", hidden=True)
    db.set_budget("main", max_cost_usd=2)
    db.record_usage("main", model="a", phase="repair", input_tokens=1000, cost_usd=1)
    db.record_usage("sub", model="b", phase="repair", input_tokens=10, cost_usd=3)
    db.record_tool_call("main", "grep", input_tokens=7, duration_ms=30, error="x")

    assert f"sub 1 10 $3.0000 75% {'█' * 16} main Fix it 1 1,000 $1.0000" in words(run("cost"))
    one = words(run("cost", "ma"))
    assert "repair 2 1,010 $4.0000 100%" in one
    assert "Own 1 call, 1,000 tokens, $1.0000 Left $0.0000 over budget" in one
    assert "2026-05-01 2 1,010" in words(run("cost", "--by", "day"))
    assert "grep unknown 1 1 30 7" in words(run("cost", "--by", "tool"))
    assert [row["model"] for row in run.json("cost", "--by", "model")["rows"]] == ["b", "a"]
    assert run.json("cost", "main", "--by", "session")["total"]["cost_usd"] == 4
    assert "Raise --limit" in run("cost", "-n", 1).stderr
    db.delete_session("sub")
    assert "includes sessions that have been deleted" in run("cost").stdout


def test_unpriced_calls_are_not_shown_as_free_and_names_are_only_text(run, db):
    db.create_session(session_id="s")
    db.record_usage("s", model="\x1b[2Jx", input_tokens=10)

    shown = run("cost", "--by", "model").stdout

    assert "unpriced" in shown
    assert not {"$", "\x1b"} & set(shown)


def test_savings_by_session_by_tool_and_by_file(run, db):
    db.create_session(session_id="s")
    for command in (
        ["cost"],
        ["cost", "s", "--by", "tool"],
        ["savings"],
        ["savings", "s", "--files"],
    ):
        assert run(*command).stdout.startswith("No ")
    db.record_delivery("s", "a.py", "h", "full_fresh", original_tokens=1000, delivered_tokens=250)

    assert "s 1 1,000 250 75.0%" in words(run("savings"))
    assert "read 1 1,000 250 75.0%" in words(run("savings", "s"))
    assert "1 full-fresh h a.py" in words(run("savings", "s", "--files"))
    assert run.json("savings")["ledgers"] == [run.json("savings", "s")]


def test_only_exact_names_are_phases():
    names = ["localize", "repair", "validate", "review", "planning"]
    assert [parse_phase(name) for name in names] == [1, 2, 3, 4, 5]
    assert {parse_phase(name) for name in ("Review", " review", "bogus", "unknown", "")} == {0}


def test_an_accumulator_is_merged_and_recomputed(run, file, exported):
    phases = {"review": ROW, "Review": ROW, "": {**ROW, "total_tokens": 9}, "repair": None}
    path = file({"session_id": "h", "by_phase": phases, "total_tokens": 18, "extra": 1})

    assert len(run.json("cost", "--import", path)["warnings"]) == 1
    assert "already has spend" in run("cost", "--import", path, status=1).stderr
    run("cost", "--import", path, "--replace")

    assert exported("cost", "h") == {
        "session_id": "h",
        "by_phase": {
            "": {name: 2 * amount for name, amount in ROW.items()},
            "repair": dict.fromkeys(ROW, 0),
            "review": ROW,
        },
        "total_tokens": 18,
        "total_cost_usd": 0.3,
    }


def test_unpriced_calls_stay_unpriced_through_a_file(run, db, file, exported):
    db.create_session(session_id="s")
    db.record_usage("s", input_tokens=1, cache_read_tokens=2)

    run("cost", "copy", "--import", file(exported("cost", "s")))

    assert db.get_cost("copy").summary == "session=copy tokens=3 cost=unknown unpriced_calls=1"


def test_tool_calls_come_back_as_they_went_in(run, file, exported):
    call = {"session_id": "h", "phase": "", "tool_name": "grep", "input_tokens": 1}
    call |= {"output_tokens": 2, "duration_ms": 3}
    timed = {**call, "error": "no", "timestamp": "2026-01-01T02:00:00.123456789+02:00"}

    path = file([timed, {**call, "timestamp": "0001-01-01T00:00:00Z"}])
    run("cost", "--by", "tool", "--import", path)

    assert exported("cost", "h", "--by", "tool") == [
        {**timed, "timestamp": "2026-01-01T00:00:00.123456789Z"},
        {**call, "timestamp": "2026-05-01T09:00:00Z"},
    ]


def test_a_ledger_is_read_however_it_was_saved(run, db, file, exported, clock):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        run("savings", "--import", file({**LEDGER, "savingsPercent": 1}, encoding), "--replace")
        assert exported("savings", "p") == LEDGER

    nameless = file({"sessionId": "", "startTime": "soon"})
    made = {run.json("savings", "--import", nameless)["session_ids"][0] for _ in range(2)}
    assert [moment(db.get_savings(name).start_time) for name in made] == [clock.now] * 2


def test_tracked_files_keep_their_order(run, file, exported):
    entry = {"contentHash": "h", "tokenDistanceAtSend": 1, "contextUsedAtSend": 2}
    entry |= {"disclosureLevel": "full", "accessCount": 3}
    entries = [{**entry, "filePath": "b", "symbolSHAs": {"f": "1"}}, {**entry, "filePath": "a"}]

    run("savings", "p", "--files", "--import", file(entries))

    assert exported("savings", "p", "--files") == entries


def test_a_bad_file_is_refused_whole(run, db, file, tmp_path):
    for command, document, cause in [
        (["savings"], '{"sessionId": ', "line 1: not valid JSON"),
        (["savings"], {**LEDGER, "byTool": {"t": {"calls": "2"}}}, "byTool.t.calls must be"),
        (["cost"], LEDGER, "not a cost accumulator"),
        (["cost"], {"by_phase": {"": {"cost_usd": -1}}}, "cost_usd is -1"),
        (["cost", "--by", "tool"], [{"tool_name": "a"}, {}], "[1] is not a tool call"),
        (["cost", "--by", "tool"], [{"tool_name": "a"}] * 1000, "files of 999"),
        (["savings", "p", "--files"], [{"filePath": "a"}, {}], "files[1].path is blank"),
    ]:
        assert cause in run(*command, "--import", file(document), status=1).stderr
    assert "cannot be read" in run("savings", "--import", tmp_path / "none", status=1).stderr
    assert "not UTF-8" in run("savings", "--import", file(LEDGER, "latin-1"), status=1).stderr
    assert db.get_stats().sessions == 0


@pytest.mark.parametrize("command", ["cost", "savings"])
def test_an_export_replaces_neither_a_link_nor_a_pipe(run, db, tmp_path, command):
    db.create_session(session_id="s")
    link, pipe = tmp_path / "link.json", tmp_path / "pipe"
    link.symlink_to("target.json")
    os.mkfifo(pipe)

    run(command, "s", "--export", link)
    refused = run(command, "s", "--export", pipe, status=1)

    assert link.is_symlink()
    assert json.loads(link.read_text())
    assert pipe.is_fifo()
    assert "Not a regular file" in refused.stderr


def test_a_whole_number_may_have_a_point(run, db, file):
    run("cost", "s", "--import", file({"by_phase": {"": ROW | {"input_tokens": 5.0}}}))
    assert db.get_cost("s").total_tokens == 6

    fraction = file({"by_phase": {"": ROW | {"input_tokens": 5.5}}})
    refused = run("cost", "t", "--import", fraction, status=1)
    assert 'by_phase."".input_tokens must be a whole number' in refused.stderr


def test_cost_by_owner_and_by_range_of_days(run, db):
    db.create_session(session_id="a", owner="ana")
    db.create_session(session_id="b", owner="bo")
    db.create_session(session_id="c")
    for session_id, day, model, phase, tokens in [
        ("a", 1, "m", "repair", 1),
        ("a", 2, "m", "review", 20),
        ("a", 3, "n", "review", 300),
        ("b", 2, "m", "review", 4000),
        ("c", 2, "m", "repair", 50000),
    ]:
        time = f"2026-04-0{day}T23:30:00Z"
        db.record_usage(session_id, model=model, phase=phase, input_tokens=tokens, timestamp=time)

    def tokens(*arguments):
        answer = run.json("cost", *arguments)
        rows = [(next(iter(row.values())), row["usage"]["total_tokens"]) for row in answer["rows"]]
        return rows, answer["total"]["total_tokens"]

    second = ("--since", "2026-04-02", "--until", "2026-04-02")
    assert tokens("--by", "owner") == ([("bo", 4000), ("ana", 321)], 54321)
    assert tokens("--owner", "ana") == ([("a", 321)], 321)
    assert tokens(*second) == ([("c", 50000), ("b", 4000), ("a", 20)], 54020)
    assert tokens("--by", "phase", *second) == ([("repair", 50000), ("review", 4020)], 54020)
    assert tokens("--by", "model", "--owner", "ana", *second[2:]) == ([("m", 21)], 21)
    assert tokens("a", *second[:2]) == ([("review", 320)], 320)
    assert "sessions that have no owner" in run("cost", "--by", "owner").stdout
    assert "No usage matches" in run("cost", "--since", "2027-01-01").stdout
    assert "do not go with" in run("cost", "--by", "tool", "--owner", "ana", status=2).stderr
