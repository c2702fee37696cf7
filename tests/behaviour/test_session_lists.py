"""Lists by project, by size and by label."""

import sessiondb
from tests.support.helpers import fails, say


def ids(client, **options):
    return [session.id for session in client.list_sessions(page_size=2, **options)]


def test_a_project_is_its_id_or_else_the_name_of_its_folder(client, clock):
    for session_id, project_id, folder in [
        ("named", "shop", ""),
        ("both", "shop", "/src/shop"),
        ("posix", "", "/home/ana/shop/"),
        ("windows", "", "C:\\src\\shop"),
        ("elsewhere", "till", "/src/shop"),
        ("longer", "", "/src/workshop"),
    ]:
        clock.advance(minutes=1)
        client.create_session(session_id=session_id, project_id=project_id, labels={"cwd": folder})

    assert ids(client, project="shop") == ["windows", "posix", "both", "named"]
    assert ids(client, project="shop", labels={"cwd": "/src/shop"}) == ["both"]
    assert ids(client, project_id="shop") == ["both", "named"]


def test_sessions_are_ordered_by_length_and_by_cost_with_subagents(client, clock):
    for session_id, length, cost in [("a", 1, 3), ("b", 3, 2), ("c", 2, 0), ("d", 2, 0)]:
        clock.advance(minutes=1)
        client.create_session(session_id=session_id, owner="ana" if cost else "")
        say(client, session_id, *map(str, range(length)))
        if cost:
            client.record_usage(session_id, input_tokens=1, cost_usd=cost)
    client.create_session(session_id="helper", spawned_by="b", hidden=True)
    client.record_usage("helper", input_tokens=1, cost_usd=2)
    client.record_usage("c", input_tokens=5)

    assert ids(client, order="messages") == ["b", "d", "c", "a"]
    assert ids(client, order="cost") == ["b", "a", "c", "d"]
    assert ids(client, order="cost", owner="ana") == ["b", "a"]
    assert ids(client, order="updated") == ids(client) == ["d", "c", "b", "a"]
    assert not next(client.list_sessions(order="cost").pages()).truncated


def test_one_session_stands_for_each_value_of_a_label(client, clock):
    for number, source in enumerate(["x", "y", "x", "z", "y"]):
        clock.advance(minutes=1)
        client.create_session(session_id=f"{source}{number}", labels={"source": source})
    client.create_session(session_id="unlabelled")
    client.update_session("y4", hidden=True)

    assert ids(client, one_per_label="source") == ["z3", "x2", "y1"]


def test_spend_by_label_takes_in_subagents_and_names_the_session_above_them(client):
    for session_id, source, parent, tokens in [
        ("top", "codex", None, 1),
        ("child", None, "top", 20),
        ("grandchild", "codex", "child", 300),
        ("lent", "chat", "top", 4_000),
    ]:
        labels = {"source": source} if source else {}
        client.create_session(session_id=session_id, labels=labels, spawned_by=parent)
        client.record_usage(session_id, model=f"m{tokens % 2}", input_tokens=tokens)
    codex = {"labels": {"source": "codex"}, "page_size": 1}

    by_session = client.list_spend("session", **codex)
    by_model = client.list_spend("model", **codex)

    tops = [(row.session_id, row.top_session_id) for row in by_session]
    assert tops == [("grandchild", "top"), ("child", "top"), ("top", "")]
    assert [(row.model, row.usage.total_tokens) for row in by_model] == [("m0", 320), ("m1", 1)]
    assert next(by_model.pages()).total.total_tokens == 321
    assert list(client.list_spend("day", first_day="2030-01-01", **codex)) == []
    with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
        list(client.list_spend("day", owner="ana", **codex))
