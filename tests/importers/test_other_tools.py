"""What the public samples of Gemini CLI, Copilot CLI, pi and ChatGPT do not show."""

import json

import pytest

from sessiondb._transfer import ProblemKind, import_paths
from tests.importers.transcripts import (
    as_lines,
    at,
    load,
    revision,
    sessions,
    snapshot,
    write_json,
    write_lines,
)
from tests.support.helpers import contents

GEMINI_HEADER = {"sessionId": "g1", "projectHash": "abc"}
RESULT = {"functionResponse": {"id": "c1", "name": "ls", "response": {"output": "a.txt"}}}
GEMINI_MESSAGES = [
    {"id": "1", "type": "user", "content": "List them"},
    {"id": "2", "type": "info", "content": "Update available"},
    {
        "id": "3",
        "type": "gemini",
        "content": "Looking",
        "tokens": {"input": 100, "cached": 60, "output": 5, "thoughts": 2, "total": 107},
        "toolCalls": [{"id": "c1", "name": "ls", "args": {}, "result": [RESULT]}],
    },
]


def pi(entry_id, parent_id, text, role="user"):
    entry = {"type": "message", "id": entry_id, "parentId": parent_id}
    return entry | {"timestamp": "2026-01-01T00:00:00Z", "message": {"role": role, "content": text}}


PI = [
    {"type": "session", "version": 3, "id": "p1", "cwd": "/code"},
    pi("a", None, "Start"),
    pi("b", "a", "Left"),
    pi("c", "a", "Right"),
    pi("d", "b", "Left again"),
    pi("e", "d", "") | {"type": "compaction", "summary": "So far", "firstKeptEntryId": "d"},
    pi("f", "e", "Last"),
]


def copilot(kind, **data):
    return {"type": kind, "data": data}


def shutdown(input_tokens):
    return copilot("session.shutdown", modelMetrics={"m": {"usage": {"inputTokens": input_tokens}}})


def chatgpt(current, *nodes):
    def node(parent, role, text, **extra):
        content = {"content_type": "text", "parts": [text]}
        return {
            "parent": parent,
            "message": {"author": {"role": role}, "content": content, **extra},
        }

    mapping = {name: node(*rest, **extra) for name, *rest, extra in nodes}
    return [{"id": "c", "title": "Named", "current_node": current, "mapping": mapping}]


@pytest.mark.parametrize("is_document", [True, False])
def test_gemini_has_the_same_session_in_both_layouts(db, file, is_document):
    if is_document:
        write_json(file, {"messages": GEMINI_MESSAGES, **GEMINI_HEADER})
    else:
        write_lines(file, GEMINI_HEADER, *GEMINI_MESSAGES, GEMINI_MESSAGES[-1])

    assert load(db, file) == []

    assert contents(db, "g1") == ["List them", "Looking", "", "a.txt"]
    usage = db.get_cost("g1").own
    assert (usage.input_tokens, usage.cache_read_tokens, usage.output_tokens) == (40, 60, 7)


def test_a_gemini_rewind_leaves_the_live_view_and_stays_billed(db, file):
    again = {"id": "4", "type": "user", "content": "No"}
    load(db, write_lines(file, GEMINI_HEADER, *GEMINI_MESSAGES, {"$rewindTo": "3"}, again))

    assert contents(db, "g1") == ["List them", "No"]
    assert db.get_cost("g1").own.total_tokens == 107


def test_a_new_list_of_gemini_messages_keeps_the_calls_that_it_repeats(db, file):
    messages = [
        {"id": "s", "type": "user", "content": "So far"},
        GEMINI_MESSAGES[2] | {"id": "9", "tokens": None},
    ]
    load(db, write_lines(file, GEMINI_HEADER, *GEMINI_MESSAGES, {"$set": {"messages": messages}}))

    assert contents(db, "g1") == ["So far", "Looking", "", "a.txt"]
    assert db.get_stats().tool_calls == 1


def test_each_gemini_call_gets_its_own_result_from_among_those_of_its_turn(db, file):
    other = {"functionResponse": {"id": "c2", "name": "ls", "response": {"output": "b.txt"}}}
    calls = [{"id": each, "name": "ls", "result": [RESULT, other]} for each in ("c1", "c2")]
    reply = {"id": "1", "type": "gemini", "toolCalls": calls}

    load(db, write_json(file, {"messages": [reply], **GEMINI_HEADER}))

    assert contents(db, "g1") == ["", "", "a.txt", "b.txt"]


def test_a_copilot_session_takes_its_name_from_the_file_beside_it(db, folder):
    events = copilot("session.start", sessionId="k"), copilot("user.message", content="Hi")
    write_lines(folder / "events.jsonl", *events)
    for workspace, title in [
        ("name: [broken", "Hi"),
        ("summary: Greeting\nupdated_at: 2026-01-01T00:00:00Z", "Greeting"),
        ("name: 'Fix: it''s'\nuser_named: true\nupdated_at: 2026-01-02T00:00:00Z", "Fix: it's"),
        ("name: 404\nuser_named: true\nupdated_at: 2026-01-03T00:00:00Z", "404"),
    ]:
        (folder / "workspace.yaml").write_text(workspace)

        assert load(db, folder) == []

        assert db.get_session("k").title == title


def test_a_copilot_count_that_is_no_number_is_reported(db, file):
    (problem,) = load(db, write_lines(file, copilot("session.start", sessionId="k"), shutdown("9")))

    assert (problem.kind, "inputTokens" in problem.message) == (ProblemKind.DAMAGED, True)


def test_pi_follows_its_last_branch_however_the_file_is_divided(embedded, db, file):
    for count in range(1, len(PI) + 1):
        assert load(db, write_lines(file, *PI[:count])) == []
    at_once = embedded.connect(namespace="at-once")
    load(at_once, file)

    assert contents(db, "p1") == ["Start", "Left", "So far", "Left again", "Last"]
    assert snapshot(db) == snapshot(at_once)


def test_an_image_can_be_sent_to_a_model_again(db, file):
    image = {"type": "image", "mimeType": "image/png", "data": "iVBORw0K"}
    load(db, write_lines(file, PI[0], pi("a", None, [image])))

    assert "base64,iVBORw0K" in str(db.build_request("p1", "openai_chat", 10_000))


@pytest.mark.parametrize(
    ("events", "tokens"),
    [
        ([shutdown(100), shutdown(150)], 150),
        ([shutdown(100), shutdown(30)], 130),
        (
            [copilot("session.usage_record", usage={"inputTokens": 9, "apiCallId": "a"})] * 2
            + [shutdown(9)],
            9,
        ),
    ],
)
def test_copilot_counts_each_call_once(db, file, events, tokens):
    start = copilot("session.start", sessionId="k"), copilot("user.message", content="Hi")

    assert load(db, write_lines(file, *start, *events)) == []

    assert db.get_cost("k").own.total_tokens == tokens


def test_a_later_chatgpt_export_may_have_another_branch_current(db, file):
    nodes = [
        ("q", None, "user", "Sum it", {}),
        ("a", "q", "assistant", "1 + 1", {"recipient": "python"}),
        ("r", "a", "tool", "2", {}),
        ("b", "q", "assistant", "Two", {}),
    ]
    load(db, write_json(file, chatgpt("b", *nodes)))
    assert contents(db, "c") == ["Sum it", "Two"]

    load(db, write_json(file, chatgpt("t", *nodes, ("t", "r", "user", "Thanks", {}))))

    assert contents(db, "c") == ["Sum it", "", "2", "Thanks"]
    assert (db.get_session("c").title, db.get_stats().tool_results) == ("Named", 1)
    before = revision(db)
    assert (load(db, file, reread=True), revision(db)) == ([], before)


@pytest.mark.parametrize(
    "body",
    [
        {"instructions": "Be brief", "input": [{"role": "user", "content": "Hi"}]},
        {
            "contents": [{"parts": [{"text": "Hi"}]}],
            "systemInstruction": {"parts": [{"text": "Be brief"}]},
        },
        {
            "system": [{"text": "Be brief"}],
            "messages": [{"role": "user", "content": [{"text": "Hi"}]}],
        },
        {"contents": [{"role": "user", "parts": ["Hi"]}], "system_instruction": "Be brief"},
        {
            "contents": [{"role": "user", "parts": {"text": "Hi"}}],
            "config": {"temperature": 0, "systemInstruction": "Be brief"},
        },
        {"system": "Be brief", "conversations": [{"from": "human", "value": "Hi"}]},
        [{"type": t, "data": {"content": c}} for t, c in (("system", "Be brief"), ("human", "Hi"))],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_a_request_of_any_format_keeps_its_system_prompt(db, file, body, indent):
    file.write_text(json.dumps(body, indent=indent))

    assert load(db, file) == []

    (session,) = sessions(db)
    items = db.list_items(session.id, format="openai_chat")
    assert [(i["role"], i["content"]) for i in items] == [("system", "Be brief"), ("user", "Hi")]


def test_a_ui_message_keeps_its_tool_invocations(db, file):
    call = {"state": "result", "toolCallId": "c", "toolName": "ls", "args": {}, "result": "a.txt"}
    reply = {"role": "assistant", "content": "One file", "toolInvocations": [call]}

    load(db, write_json(file, [{"role": "user", "content": "List"}, reply]))

    assert contents(db, sessions(db)[0].id) == ["List", "", "a.txt", "One file"]
    items = db.list_items(sessions(db)[0].id, format="openai_chat")
    assert [(i["role"], "tool_calls" in i) for i in items][1:3] == [
        ("assistant", True),
        ("tool", False),
    ]


@pytest.mark.parametrize(
    ("value", "likeness"),
    [
        ([{"uuid": "1", "chat_messages": []}], "Claude.ai"),
        ({"type": "click", "sessionId": "s"}, "the keys type, sessionId"),
        ({"type": "user", "sessionId": "s", "parentUuid": None, "message": {"parts": []}}, "keys"),
    ],
)
def test_an_unknown_file_is_refused_with_its_likeness_and_what_is_read(db, file, value, likeness):
    (problem,) = load(db, write_lines(file, value))

    assert problem.kind == ProblemKind.SKIPPED
    assert likeness in problem.message
    assert "reads Claude Code, Codex" in problem.message


def test_damaged_utf16_is_reported_and_not_stored(db, file):
    data = as_lines(*PI[:3]).encode("utf-16")
    file.write_bytes(data.replace("Le".encode("utf-16-le"), b"\x00\xd8e\x00"))

    (problem,) = load(db, file)

    assert (problem.kind, problem.line, "UTF-16" in problem.message) == ("damaged", 3, True)
    assert contents(db, "p1") == ["Start"]


def gemini(message_id, text, kind="user"):
    return {"id": message_id, "type": kind, "content": text}


@pytest.mark.parametrize(
    ("lines", "live"),
    [
        ([{"$rewindTo": "2"}], ["List them"]),
        (
            [gemini("s", "So far"), {"$patch": {"removeIds": ["1", "2"], "orderIds": ["s", "3"]}}],
            ["So far", "Looking", "", "a.txt"],
        ),
        ([{"$rewindTo": "1"}, GEMINI_MESSAGES[0]], ["List them"]),
        (
            [GEMINI_MESSAGES[2] | {"content": text} for text in ("Seeing", "Seen")],
            ["List them", "Seen", "", "a.txt"],
        ),
        (
            [
                {
                    "$patch": {
                        "updates": [{"id": "1", "content": [{"text": "List all"}]}, {"id": "3"}]
                    }
                }
            ],
            ["List all", "Looking", "", "a.txt"],
        ),
    ],
    ids=["rewound to a notice", "compressed", "put back", "reworded", "patched"],
)
def test_geminis_live_view_is_what_gemini_would_resume(embedded, db, file, lines, live):
    lines = [GEMINI_HEADER, *GEMINI_MESSAGES, *lines]
    for count in range(3, len(lines) + 1):
        assert load(db, write_lines(file, *lines[:count])) == []
    at_once = embedded.connect(namespace="at-once")
    load(at_once, file)

    assert contents(db, "g1") == contents(at_once, "g1") == live


def test_a_fork_of_a_pi_fork_has_the_first_root_and_repeats_no_tool_call(db, folder):
    call = {"type": "toolCall", "id": "call_1|fc_1", "name": "ls"}
    ids, parent = [f"0000000{n}-0000-7000-8000-000000000000" for n in range(3)], {}
    for each in ids:
        header = PI[0] | {"id": each} | parent
        path = write_lines(folder / f"0_{each}.jsonl", header, pi("a", None, [call], "assistant"))
        parent = {"parentSession": str(path)}

    load(db, folder)

    assert db.get_session(ids[2]).root_session_id == ids[0]
    assert sum(profile.calls for profile in db.list_tool_profiles()) == 1


def test_a_later_chatgpt_export_may_return_to_an_earlier_branch(db, file):
    nodes = [("q", None, "user", "Sum it", {}), *((n, "q", "assistant", n, {}) for n in "ab")]

    for time, current in enumerate("aba", start=1):
        (conversation,) = chatgpt(current, *nodes)
        load(db, write_json(file, [conversation | {"update_time": time}]))

        assert contents(db, "c") == ["Sum it", current]


def test_a_chatgpt_export_may_begin_with_an_empty_conversation(db, file):
    empty = {"id": "e", "mapping": {"root": {"parent": None, "message": None}}}

    assert load(db, write_json(file, [empty, *chatgpt("q", ("q", None, "user", "Hi", {}))])) == []

    assert contents(db, "c") == ["Hi"]


def test_a_reply_beside_a_requests_messages_is_pointed_out(db, file):
    write_json(
        file, {"input": [{"role": "user", "content": "Hi"}], "output": [{"type": "message"}]}
    )

    assert import_paths(db, [file]).unknown_types == {"key output": 1}


def write_copilot(file, minutes):
    said = (
        copilot("user.message", content=str(n)) | {"id": str(n), "timestamp": at(n).isoformat()}
        for n in minutes
    )
    return write_lines(file, copilot("session.start", sessionId="g1"), *said)


def write_gemini(file, minutes):
    said = [gemini(str(n), str(n)) | {"timestamp": at(n).isoformat()} for n in minutes]
    return write_json(file, GEMINI_HEADER | {"startTime": said[0]["timestamp"], "messages": said})


@pytest.mark.parametrize("write", [write_copilot, write_gemini])
def test_turns_that_were_cut_out_of_the_file_leave_the_live_view(db, file, write):
    load(db, write(file, [1, 2, 3]))
    load(db, write(file, [1]))
    db.append_messages("g1", [{"role": "user", "content": "Mine", "timestamp": at(3)}])
    assert contents(db, "g1") == ["1", "2", "3", "Mine"]

    assert load(db, write(file, [1, 4])) == []

    assert contents(db, "g1") == ["1", "Mine", "4"]
    before = revision(db)
    assert (load(db, write(file, [1, 2, 3])), revision(db)) == ([], before)


def test_a_second_document_of_a_gemini_session_withdraws_nothing(db, folder):
    load(db, write_gemini(folder / "a.json", [1, 2]), write_gemini(folder / "b.json", [3]))

    assert contents(db, "g1") == ["1", "2", "3"]
