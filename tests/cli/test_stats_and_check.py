import sessiondb
from sessiondb.types import CheckResponse
from tests.support.helpers import assistant


def test_stats_are_integers_with_the_zeros_included(run, db):
    db.create_session(session_id="s1")
    db.append_messages("s1", [assistant("", tool_calls=[{"id": "a"}, {"id": "b"}])])

    assert run.json("stats") == {
        "sessions": 1,
        "messages": 1,
        "tool_calls": 2,
        "tool_results": 0,
        "size_bytes": db.measure_stats().size_bytes,
        "tokens": {"input": 0, "output": 0, "cache_read": 0, "cache_creation": 0},
    }
    assert "size_bytes" not in run.json("stats", "--quick")
    assert "Tool calls 2" in " ".join(run("stats").stdout.split())
    assert run.json("--namespace", "other", "stats")["sessions"] == 0


def test_stats_count_the_tokens_of_each_call_once(run, db):
    cached = {"cache_read_tokens": 3, "cache_write_5m_tokens": 4, "cache_write_1h_tokens": 1_000}
    for name in ("s1", "s2"):
        db.create_session(session_id=name)
        db.record_usage(name, call_id="c", input_tokens=1, output_tokens=2, **cached)

    tokens = run.json("stats")["tokens"]

    assert tokens == {"input": 1, "output": 2, "cache_read": 3, "cache_creation": 1_004}
    assert "Cache creation tokens  1,004" in run("stats").stdout


def test_check_covers_every_namespace(run, db):
    db.create_session()

    result = run.json("--namespace", "other", "check")

    assert (result["faults"], result["checked_rows"]) == ([], db.check().checked_rows)
    assert run("check").stdout.startswith("No faults")


def test_faults_are_listed_and_fail_the_command(run, monkeypatch):
    fault = {"namespace": "default", "key": "(1, 2)", "problem": "points at nothing"}
    finding = CheckResponse(faults=[fault], fault_count=3, checked_rows=9)

    with monkeypatch.context() as patch:
        patch.setattr(sessiondb.Client, "check", lambda *_, **__: finding)
        plain, as_json = run("check", status=1), run.json("check", status=1)

    assert plain.stdout.startswith("default: (1, 2): points at nothing\n… and 2 more\n3 faults")
    assert as_json["faults"] == [fault]
