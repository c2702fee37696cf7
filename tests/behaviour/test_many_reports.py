"""Reports that arrive in one request add up as they do one by one."""

import random

PHASES = (None, "repair", "review")


def make_reports(chance):
    """Few ids, so that most repeat or revise a call, and move it to another model or phase."""

    def spend():
        usage = {"input_tokens": chance.randint(1, 3), "output_tokens": chance.randint(0, 9)}
        if chance.random() < 0.6:
            usage["cost_nano_usd"] = chance.randint(1, 9) * 1000
        names = {"call_id": chance.choice(["", *"abcdef"]), "model": chance.choice(["", *"mno"])}
        return names | {"phase": chance.choice(PHASES)}, f"2026-05-0{chance.randint(1, 2)}", usage

    def tool_call():
        return {
            "tool_call_id": chance.choice(["", *"abcdef"]),
            "tool_name": chance.choice(["ls", "cat"]),
            "phase": chance.choice(PHASES),
            "error": chance.choice(["", "", "failed"]),
            **{each: chance.randint(0, 9) for each in ("output_tokens", "duration_ms")},
        }

    return [spend() for _ in range(12)], [tool_call() for _ in range(12)]


def one_by_one(db, session_id, spend, tool_calls):
    for names, day, usage in spend:
        db.record_usage(session_id, **names, **usage, timestamp=f"{day}T00:00:00Z")
    for call in tool_calls:
        db.record_tool_call(session_id, **call)


def in_a_batch(db, session_id, spend, tool_calls):
    with db.batch() as batch:
        one_by_one(batch, session_id, spend[:4], tool_calls[:4])
        as_parts(batch, session_id, spend[4:8], tool_calls[4:8])
        one_by_one(batch, session_id, spend[8:], tool_calls[8:])


def in_an_independent_batch(db, session_id, spend, tool_calls):
    with db.batch(independent=True) as batch:
        one_by_one(batch, session_id, spend, tool_calls)


def as_parts(db, session_id, spend, tool_calls):
    rows = [
        names | {"day": day, "usage": usage | {"calls": 1, "unpriced_calls": int(len(usage) == 2)}}
        for names, day, usage in spend
    ]
    db.import_session_parts(session_id, spend=rows, tool_calls=tool_calls)


def accounts_after(db, report):
    chance = random.Random(0)
    for session in ({"id": "gone"}, {"id": "top"}, {"id": "sub", "spawned_by": "top"}):
        db.import_session(session | {"owner": "ann"})
    report(db, "gone", *make_reports(chance))
    db.delete_session("gone")
    for session_id in ("sub", "top", "sub"):
        report(db, session_id, *make_reports(chance))

    found = [list(db.list_spend("session")), list(db.list_spend("owner"))]
    for scope in (None, "top", "sub"):
        found.append(list(db.list_tool_profiles(session_id=scope)))
        for by in ("day", "model", "day_and_model", "phase"):
            found.append(list(db.list_spend(by, session_id=scope)))
    for session_id in ("top", "sub"):
        cost = db.get_cost(session_id)
        found += [cost.own, cost.with_subagents, list(db.list_tool_calls(session_id))]
        found.append(list(db.list_spend("call", session_id=session_id)))
    return found


def test_many_reports_in_one_request_add_up_as_they_do_one_by_one(store):
    expected = accounts_after(store.connect(), one_by_one)

    assert all(expected)
    for report in (in_a_batch, in_an_independent_batch, as_parts):
        assert accounts_after(store.connect(namespace=report.__name__), report) == expected
