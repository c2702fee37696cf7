from tests.support.helpers import assistant, user


def test_hits_are_grouped_by_session(run, db):
    assert "No messages yet" in run("search", "token").stdout
    for name in ("old", "new"):
        db.create_session(session_id=name)
    call = {"id": "c", "name": "grep", "arguments": {"for": "token"}}
    db.append_messages("old", [user("Bad\n  TOKEN\a"), assistant("", tool_calls=[call])])
    db.append_messages("new", [user("a token")])

    assert run("search", "token").stdout.splitlines() == [
        "new",
        "  #1  2026-05-01 09:00  user",
        "    a token",
        "",
        "old",
        "  #1  2026-05-01 09:00  user",
        r"    Bad TOKEN\x07",
        "  #2  2026-05-01 09:00  assistant (tool call)",
        '    {"for":"token"}',
    ]
    assert "Raise --limit" in run("search", "token", "-n", 2).stderr
    assert run("search", "token", "-n", 3).stderr == ""
    assert [hit["seq"] for hit in run.json("search", "token", "--session", "ol")["hits"]] == [1, 2]
    assert "No message contains 'other'" in run("search", "other").stdout
    assert run.json("search", "other") == {"hits": []}
