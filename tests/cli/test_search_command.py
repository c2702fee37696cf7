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


def test_the_ranked_form_is_offered_and_lists_the_best_first(run, db, clock):
    db.create_session(session_id="a", title="Billing", owner="ana")
    db.append_messages("a", [assistant("", metadata={"thinking": "Webhooks\a charged twice"})])
    clock.advance(days=1)
    db.create_session(session_id="b", title="A webhook", labels={"env": "ci"})

    def sessions(*options):
        return [hit["session_id"] for hit in run.json("search", "-r", "webhook", *options)["hits"]]

    assert "search --ranked 'webhook charge'" in run("search", "webhook charge").stdout
    assert run("search", "--ranked", "webhook", "charge").stdout.splitlines() == [
        "a  Billing",
        "  #1  2026-05-01 09:00  assistant (thinking)",
        r"    Webhooks\x07 charged twice",
        "",
        "b  A webhook",
        "  title",
        "    A webhook",
    ]
    assert sessions("--owner", "ana") == sessions("--until", "2026-05-01") == ["a"]
    assert sessions("--label", "env=ci", "--one-per-session") == ["b"]
    assert "best 1." in run("search", "-r", "webhook", "-n", 1).stderr
    assert "fewer filters" in run("search", "-r", "webhook", "--role", "user").stdout
    assert "--role works only with" in run("search", "webhook", "--role", "user", status=2).stderr
