import json

import pytest

import sessiondb
from sessiondb._transfer.documents.agentwatch import export_agentwatch, import_agentwatch
from sessiondb._transfer.documents.agentwatch_json import to_agentwatch
from tests.support.helpers import fails, ids

pytestmark = pytest.mark.parametrize("store", ["embedded", "grpc"], indirect=True)

NEVER = "0001-01-01T00:00:00Z"
SUBAGENT = {
    "id": "a",
    "parentId": "s1",
    "slug": "y",
    "activity": "thinking",
    "model": "m2",
    "contextTokens": 5,
    "messageCount": 1,
    "toolCallCount": 0,
    "startedAt": "2026-05-01T08:30:00Z",
    "lastActivityAt": NEVER,
}
STATE = {
    "id": "s1",
    "source": "claude",
    "slug": "x",
    "activity": "working",
    "lifecycle": "active",
    "contextTokens": 300,
    "tokenEstimated": False,
    "maxContextTokens": 200,
    "contextUtilization": 1.0,
    "model": "m",
    "workingDir": "/src/café",
    "messageCount": 3,
    "toolCallCount": 2,
    "compactionCount": 1,
    "startedAt": "2026-05-01T08:00:00.123456789Z",
    "lastActivityAt": "2026-05-01T08:59:00Z",
    "lastDataReceivedAt": "2026-05-01T09:00:00Z",
    "subagents": [SUBAGENT],
}


@pytest.fixture
def load(client, tmp_path):
    def write_and_import(*values, encoding="utf-8"):
        lines = (v if isinstance(v, str) else json.dumps(v, ensure_ascii=False) for v in values)
        (tmp_path / "in.json").write_bytes("\r\n".join(lines).encode(encoding))
        return import_agentwatch(client, tmp_path / "in.json")

    return write_and_import


def test_a_state_replaces_what_is_stored_and_exports_as_it_came(client, load, tmp_path):
    client.update_live_state("s1", source="claude", branch="old", message_count_delta=9)
    given = STATE | {
        "contextUtilization": 1.5,
        "startedAt": "2026-05-01 10:00:00.123456789+02:00",
        "messageCount": 3.0,
        "subagents": [SUBAGENT | {"contextTokens": 5.0, "completedAt": NEVER, "unknown": 1}],
        "currentTool": None,
        "unknown": {},
    }

    for encoding, value in [
        ("utf-8", given),
        ("utf-8-sig", [given]),
        ("utf-16", {"seq": 1, "type": "snapshot", "sessions": [given]}),
    ]:
        assert load(value, encoding=encoding) == 1
        assert export_agentwatch(client, tmp_path / "out.json") == 1
        assert json.loads((tmp_path / "out.json").read_bytes()) == [STATE]


def test_an_export_goes_through_a_link(client, tmp_path):
    (tmp_path / "link").symlink_to("out.json")

    export_agentwatch(client, tmp_path / "link")

    assert (tmp_path / "out.json").read_text() == "[]\n"


def test_an_imported_lifecycle_is_active_unless_it_is_terminal(client, load):
    ended = {"id": "b", "lifecycle": "terminal", "completedAt": "2026-05-01T08:00:00Z"}

    load({"id": "a", "lifecycle": ""}, ended)

    a, b = map(to_agentwatch, client.list_live_states())
    assert (a["lifecycle"], "completedAt" in a) == ("active", False)
    assert b.items() >= ended.items()


def test_updates_overlay_and_their_tokens_go_together(client, load):
    def after(**update):
        load({"sessionId": "s", **update})
        state = client.get_live_state("s")
        return state.context_tokens, state.output_tokens, state.tokens_estimated

    first = {"model": "m", "maxContextTokens": 100, "subagents": [{"id": "a", "model": "m2"}]}
    zeros = {"model": "", "maxContextTokens": -1, "subagents": [{"id": "a", "model": ""}]}
    assert after(contextTokens=10, outputTokens=5, tokenEstimated=True, **first) == (10, 5, True)
    assert after(contextTokens=0, messageCountDelta=2, startedAt=NEVER, **zeros) == (10, 5, True)
    assert after(outputTokens=7, maxContextTokens=0) == (0, 7, False)
    assert after(hasTokens=True, terminal=True, endedAt=NEVER) == (0, 0, False)
    state = client.get_live_state("s")
    assert (state.model, state.subagents[0].model, state.max_context_tokens) == ("m", "m2", 100)
    assert state.message_count == 2
    assert state.started_at == state.completed_at == state.last_data_received_at


def test_a_bad_file_imports_nothing_and_names_the_line(client, load):
    for bad, said in [
        ({"sessionId": "s", "activity": 0}, "^activity: must be a string"),
        ({"id": "s", "lifecycle": "stale"}, "^lifecycle: is 'stale'"),
        ({"sessionId": "s", "startedAt": "noon"}, "^startedAt: is not a valid time"),
        ({"sessionId": "s", "hasTokens": "no"}, "^hasTokens: "),
        ({"sessionId": "s", "subagents": [{}]}, r"^subagents\[0\].id is blank"),
        ({"sessionId": "s", "contextTokens": -1}, "^context_tokens is -1"),
        ({"id": "s", "messageCount": "3"}, "^messageCount: must be an integer"),
        ({"id": None}, "^session_id is blank"),
        ({"type": "removed", "sessionId": "s", "from": "terminal", "to": ""}, "^Expected"),
        ("7", "^Expected an update"),
        ('{"id": ', "not valid JSON"),
    ]:
        with fails(sessiondb.InvalidArgument, match=f"{said}.*in.json:2. Nothing was imported"):
            load({"sessionId": "good"}, bad)
    with fails(sessiondb.InvalidArgument, match="not UTF-8"):
        load(STATE, encoding="latin-1")
    with fails(sessiondb.LimitExceeded, match="Split the file"):
        load([{"sessionId": "s"}] * 1001)

    assert ids(client.list_sessions()) == []


def test_redacted_optional_keys_vanish_and_the_others_are_empty(client, load):
    def without(document, *keys):
        return {key: value for key, value in document.items() if key not in keys}

    load(STATE)

    anonymous = to_agentwatch(client.get_live_state("s1", redact={"session_id": True}))
    modelless = to_agentwatch(client.get_live_state("s1", redact={"model": True}))

    subagent = without(SUBAGENT, "parentId", "slug") | {"id": ""}
    assert anonymous == without(STATE, "slug") | {"id": "", "subagents": [subagent]}
    assert modelless == STATE | {"model": "", "subagents": [without(SUBAGENT, "model")]}
