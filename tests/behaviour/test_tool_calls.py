import sessiondb
from sessiondb.types import PHASE_LOCALIZE, PHASE_REPAIR, PHASE_REVIEW
from tests.support.helpers import fails, moment, reclaim_all


def record_example(client, session_id):
    for tool, phase, read, written, milliseconds, error in [
        ("grep", "localize", 100, 20, 30, ""),
        ("grep", "localize", 50, 10, 10, "timeout"),
        ("edit", "repair", 200, 100, 5, ""),
    ]:
        amounts = {"input_tokens": read, "output_tokens": written, "duration_ms": milliseconds}
        client.record_tool_call(session_id, tool, phase=phase, error=error, **amounts)


def profile(client, **options):
    rows = client.list_tool_profiles(page_size=1, **options)
    return [(row.tool_name, row.calls, row.total_tokens) for row in rows]


def split(client, tokens, **options):
    return [(each.phase, each.tokens) for each in client.split_budget(tokens, **options).phases]


def test_records_add_up_to_a_profile_and_a_split(client, sid, clock):
    assert split(client, 1000) == []
    record_example(client, sid)

    edit, grep = client.list_tool_profiles(session_id=sid)

    assert (edit.tool_name, edit.phase) == ("edit", PHASE_REPAIR)
    assert (edit.calls, edit.total_tokens) == (1, 300)
    assert (grep.calls, grep.errors, grep.input_tokens, grep.output_tokens) == (2, 1, 150, 30)
    assert (grep.total_tokens, grep.duration_ms, grep.mean_duration_ms) == (180, 40, 20)
    assert split(client, 1000, session_id=sid) == [(PHASE_REPAIR, 625), (PHASE_LOCALIZE, 375)]
    records = list(client.list_tool_calls(sid, page_size=2))
    assert [(each.seq, each.error) for each in records] == [(1, ""), (2, "timeout"), (3, "")]
    assert moment(records[0].timestamp) == clock.now
    assert client.get_cost(sid).total_tokens == 0


def test_ties_go_by_name_and_then_by_phase(client, sid):
    for tool, phase in [("b", "localize"), ("a", "review"), ("a", "repair")]:
        client.record_tool_call(sid, tool, phase=phase, input_tokens=1)

    phases = [row.phase for row in client.list_tool_profiles()]

    assert phases == [PHASE_REPAIR, PHASE_REVIEW, PHASE_LOCALIZE]
    assert split(client, 11) == [(PHASE_LOCALIZE, 5), (PHASE_REPAIR, 3), (PHASE_REVIEW, 3)]


def test_deleting_a_session_subtracts_its_rows(client, sid):
    client.create_session(session_id="s2")
    record_example(client, sid)
    for _ in range(2):
        client.record_tool_call("s2", "grep", phase="localize", input_tokens=100)
    assert profile(client) == [("grep", 4, 380), ("edit", 1, 300)]

    client.delete_session(sid)

    assert profile(client) == profile(client, session_id="s2") == [("grep", 2, 200)]
    assert split(client, 10) == [(PHASE_LOCALIZE, 10)]


def test_a_call_id_has_one_record_which_a_later_report_completes(client, sid):
    client.create_session(session_id="fork")
    client.record_tool_call(sid, "grep", tool_call_id="t", input_tokens=5)
    done = client.record_tool_call("fork", "grep", tool_call_id="t", output_tokens=7, error="no")
    cursor = client.read_events().cursor

    assert client.record_tool_call(sid, "grep", tool_call_id="t", input_tokens=5) == done
    assert client.read_events(cursor=cursor).events == []
    assert (done.session_id, done.seq, done.error) == (sid, 1, "no")
    assert (profile(client), list(client.list_tool_calls("fork"))) == ([("grep", 1, 12)], [])


def test_a_call_id_is_free_again_before_its_deleted_record_is_reclaimed(client, sid, monkeypatch):
    monkeypatch.setattr("sessiondb_engine.domains.transcripts.garbage._ROWS_PER_STEP", 3)
    for n in range(5):
        client.record_tool_call(sid, "grep", tool_call_id=f"t{n}")
    with client.batch() as batch:
        batch.delete_session(sid)
        batch.create_session(session_id=sid)
        batch.record_tool_call(sid, "grep", tool_call_id="t4")
    reclaim_all(client)

    client.record_tool_call(sid, "grep", tool_call_id="t4")

    assert profile(client) == [("grep", 1, 0)]


def test_bad_records_are_refused(client, sid):
    client.record_tool_call(sid, "a", input_tokens=2**63 - 1)

    with fails(sessiondb.InvalidArgument, "AMOUNT_OVERFLOW"):
        client.record_tool_call(sid, "b", output_tokens=1)
    for tool, options in [(" ", {}), ("b", {"duration_ms": -1})]:
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
            client.record_tool_call(sid, tool, **options)
    with fails(sessiondb.InvalidArgument):
        client.split_budget(-1)
    assert profile(client) == [("a", 1, 2**63 - 1)]
