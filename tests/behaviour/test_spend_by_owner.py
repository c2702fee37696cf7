import random
from collections import Counter

import sessiondb
from sessiondb_engine.maintenance.vacuum import vacuum
from tests.support.helpers import fails, reclaim_all


def tokens_by(client, by, field, **options):
    rows = client.list_spend(by, page_size=2, **options)
    return [(getattr(row, field), row.usage.total_tokens) for row in rows]


def spend_some(client):
    for session_id, owner, parent in [
        ("a1", "ana", None),
        ("a2", "ana", None),
        ("helper", None, "a1"),
        ("lent", "bo", "a1"),
        ("nobodys", None, None),
    ]:
        client.create_session(session_id=session_id, owner=owner, spawned_by=parent)
    for session_id, day, model, tokens in [
        ("a1", 1, "m", 1),
        ("a2", 2, "n", 20),
        ("helper", 3, "m", 300),
        ("lent", 3, "m", 4_000),
        ("nobodys", 3, "m", 50_000),
    ]:
        time = f"2026-04-0{day}T12:00:00Z"
        client.record_usage(session_id, model=model, input_tokens=tokens, timestamp=time)


def test_an_owner_has_the_spend_of_their_sessions_and_keeps_it_when_those_are_deleted(client):
    spend_some(client)
    sessions = [("helper", 300), ("a2", 20), ("a1", 1)]
    assert tokens_by(client, "session", "session_id", owner="ana") == sessions

    for _ in range(2):
        assert tokens_by(client, "owner", "owner") == [("ana", 321), ("bo", 4_000)]
        assert tokens_by(client, "model", "model", owner="ana") == [("m", 301), ("n", 20)]
        assert tokens_by(client, "owner", "owner", last_day="2026-04-02") == [("ana", 21)]
        assert tokens_by(client, "day", "day", owner="ana", first_day="2026-04-02") == [
            ("2026-04-02", 20),
            ("2026-04-03", 300),
        ]
        assert next(client.list_spend("day", owner="ana").pages()).total.total_tokens == 321
        client.delete_session("a1")
        reclaim_all(client)

    assert tokens_by(client, "session", "session_id", last_day="2026-04-02") == [("a2", 20)]
    assert tokens_by(client, "model", "model", owner="nobody") == []
    for options in ({"owner": " "}, {"owner": "ana", "session_id": "a2"}):
        with fails(sessiondb.InvalidArgument, match="owner"):
            list(client.list_spend("day", **options))


def test_random_reports_moves_and_deletes_leave_each_call_with_one_owner(embedded):
    db, pick = embedded.connect(), random.Random(1)
    # A session is its id and how often that id had been deleted.
    deletions, owners, calls = Counter(), {}, {}
    for _ in range(150):
        name = pick.choice("wxyz")
        session, owner = (name, deletions[name]), pick.choice(["ana", "an", "ana\0", ""])
        if session not in owners:
            owners[session] = db.create_session(session_id=name, owner=owner).owner
        elif (choice := pick.random()) < 0.2:
            db.delete_session(name)
            deletions[name] += 1
        elif choice < 0.3:
            owners[session] = db.update_session(name, owner=owner).owner
        else:
            call_id, tokens = str(pick.randrange(25)), pick.randrange(1, 100)
            db.record_usage(name, call_id=call_id, output_tokens=tokens)
            spender, most = calls.get(call_id, (session, 0))
            is_gone = spender[1] < deletions[spender[0]]
            calls[call_id] = (session if is_gone else spender, max(most, tokens))

        expected = Counter()
        for spender, tokens in calls.values():
            expected[owners[spender]] += tokens
        del expected[""]
        assert tokens_by(db, "owner", "owner") == sorted(expected.items())


def test_a_vacuum_keeps_an_owners_spend_without_their_name(tmp_path):
    with sessiondb.connect(tmp_path / "store") as db:
        spend_some(db)
        db.delete_session("a1")

    vacuum(tmp_path / "store")

    with sessiondb.connect(tmp_path / "store") as db:
        assert tokens_by(db, "owner", "owner") == [("ana", 321)]
        assert tokens_by(db, "model", "model", owner="bo") == [("m", 4_000)]
        assert list(db.check().faults) == []
