import json
import shutil

import pytest

from sessiondb._formats.files import json_cursor
from sessiondb._transfer import import_paths
from tests.importers.transcripts import (
    as_lines,
    conversations,
    load,
    revision,
    sessions,
    text,
    tool_result,
    tool_use,
    write_json,
    write_lines,
)
from tests.support.helpers import assistant, user

SYSTEM = {"role": "system", "content": "Be brief"}
CHAT = [SYSTEM, user("Hi"), assistant("Hello"), user("Hi")]


def only_transcript(db):
    (session,) = sessions(db)
    return list(db.list_messages(session.id))


@pytest.mark.parametrize(
    "source",
    [
        json.dumps(CHAT),
        json.dumps(CHAT, indent=2),
        json.dumps({"messages": CHAT}),
        json.dumps({"messages": CHAT[1:], "system": "Be brief"}, indent=2),
        json.dumps([{"messages": CHAT}], indent=2),
        json.dumps([CHAT]),
        "[\n" + ",\n".join(map(json.dumps, CHAT)) + "\n]",
        as_lines(*CHAT),
        "\n".join(json.dumps(message, indent=2) for message in CHAT),
    ],
    ids=range(9),
)
def test_every_layout_gives_the_same_conversation(db, file, source):
    file.write_text(source)

    assert load(db, file) == []

    assert [(m.role, m.content) for m in only_transcript(db)] == [tuple(m.values()) for m in CHAT]
    assert sessions(db)[0].title == "Hi"


def test_openai_calls_are_paired_with_their_results(db, file):
    call = {"id": "c1", "type": "function", "function": {"name": "add", "arguments": '{"a": 1'}}
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,QUJD"}}
    write_json(
        file,
        [
            {"role": "developer", "content": "Use tools"},
            user([text("Sum these"), picture]),
            assistant(None, tool_calls=[call], reasoning_content="Easy"),
            {"role": "tool", "tool_call_id": "c1", "content": "3"},
            assistant(None, function_call={"name": "old", "arguments": "{}"}),
            {"role": "function", "name": "old", "content": "4"},
        ],
    )

    load(db, file)

    system, prompt, modern, result, legacy, legacy_result = only_transcript(db)
    assert (system.role, prompt.content) == ("system", "Sum these\n\n[image: image/png]")
    assert (modern.tool_calls[0].arguments, modern.metadata["thinking"]) == ('{"a": 1', "Easy")
    assert (result.tool_call_id, result.tool_name) == ("c1", "add")
    assert (legacy_result.role, legacy_result.tool_name) == ("tool", "old")
    assert legacy_result.tool_call_id == legacy.tool_calls[0].id != ""


def test_a_hosted_tools_result_is_split_from_the_reply_around_it(db, file):
    hit = {"type": "web_search_result", "title": "Tides", "url": "https://example.com"}
    reply = [
        {**tool_use("w", "web_search"), "type": "server_tool_use"},
        {**tool_result("w", [hit]), "type": "web_search_tool_result"},
        text("High at six"),
    ]
    write_json(file, {"model": "opus", "messages": [user("Tides?"), assistant(reply)]})

    load(db, file)

    _, call, result, answer = only_transcript(db)
    assert (call.tool_calls[0].name, call.metadata["model"]) == ("web_search", "opus")
    assert (result.role, result.content) == ("tool", "Tides <https://example.com>")
    assert (answer.role, answer.content) == ("assistant", "High at six")
    assert call.group_id == result.group_id == answer.group_id


@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_the_source_text_is_kept_wherever_the_reads_fall(db, file, monkeypatch, chunk):
    monkeypatch.setattr(json_cursor, "_CHUNK_CHARACTERS", chunk)
    message = (
        '{ "role" : "user",\n "content": "caf\\u00e9 and more \\ud83d", "n": 1.50e3, "x": false }'
    )
    file.write_text(
        f'{{\n"top_p": 0.123456789012345678901, "messages": [{message}], "system": "S"}}'
    )

    assert load(db, file) == []

    system, prompt = only_transcript(db)
    assert (system.payload, prompt.payload) == (b'"S"', message.encode())
    assert prompt.content == "café and more \ufffd"
    (settings,) = db.list_values(prefix=["import", "originals"], session_id=sessions(db)[0].id)
    assert settings.data == b'{"top_p":0.123456789012345678901}'


def test_an_unusual_role_is_kept_and_pointed_out(db, file):
    report = import_paths(db, [write_json(file, [{"role": "Human", "content": "Hi"}])])

    assert (only_transcript(db)[0].role, report.unknown_types) == ("human", {"role human": 1})


def test_a_copied_or_reformatted_file_is_the_same_session(db, folder):
    load(db, write_json(folder / "a.json", CHAT))
    before = revision(db)

    load(db, shutil.copy(folder / "a.json", folder / "b.json"), write_lines(folder / "c", *CHAT))

    assert revision(db) == before


def test_a_longer_conversation_extends_its_session(db, file):
    load(db, write_json(file, CHAT[:2]))
    load(db, write_json(file, CHAT))
    load(db, write_json(file, CHAT[:3]))

    assert conversations(db) == [["Be brief", "Hi", "Hello", "Hi"]]


def test_conversations_that_part_ways_are_separate_sessions(db, folder):
    endings = [["a"], ["b", "c"], ["b", "d"]]
    for number, ending in enumerate(endings):
        write_json(folder / f"{number}.json", [user("Hi"), *map(assistant, ending)])

    load(db, folder)
    before = revision(db)
    load(db, *sorted(folder.iterdir(), reverse=True))

    assert conversations(db) == [["Hi", *ending] for ending in endings]
    assert revision(db) == before


def test_each_conversation_of_a_file_is_a_session_even_if_two_are_alike(db, file):
    write_lines(file, {"messages": CHAT}, {"messages": CHAT}, CHAT[:2])

    load(db, file)
    load(db, file)

    assert [len(each) for each in conversations(db)] == [2, 4, 4]


def test_what_is_no_message_is_reported_with_its_line(db, file):
    file.write_text('[\n{"role": "user",\n "content": "a"},\n7,\n{"role": "user", "content": "b"}]')

    assert [(each.line, each.kind) for each in load(db, file)] == [(4, "damaged")]
    assert conversations(db) == [["a", "b"]]


def test_a_broken_array_gives_what_came_before_the_break(db, file):
    file.write_text('[\n{"role": "user", "content": "a"},\n{"role": "user",\n "content": oops}\n]')

    (problem,) = load(db, file)

    assert (problem.line, conversations(db)) == (4, [["a"]])
    assert "not valid JSON" in problem.message


CALLS_IN_OTHER_FORMATS = {
    "bedrock": [
        {"role": "user", "content": [{"text": "Weather?"}]},
        assistant([{"toolUse": {"toolUseId": "c", "name": "weather", "input": {}}}]),
        user([{"toolResult": {"toolUseId": "c", "content": [{"text": "Sleet"}]}}]),
    ],
    "gemini": [
        {"role": "user", "parts": [{"text": "Weather?"}]},
        {"role": "model", "parts": [{"functionCall": {"name": "weather", "args": {}}}]},
        {
            "role": "user",
            "parts": [{"functionResponse": {"name": "weather", "response": {"output": "Sleet"}}}],
        },
    ],
    "ai_sdk": [
        user("Weather?"),
        assistant([{"type": "tool-call", "toolCallId": "c", "toolName": "weather", "input": {}}]),
        {
            "role": "tool",
            "content": [
                {
                    "type": "tool-result",
                    "toolCallId": "c",
                    "toolName": "weather",
                    "output": {"type": "text", "value": "Sleet"},
                }
            ],
        },
    ],
}


@pytest.mark.parametrize("format", CALLS_IN_OTHER_FORMATS)
def test_other_providers_messages_keep_their_calls_and_come_back_as_items(db, file, format):
    items = CALLS_IN_OTHER_FORMATS[format]

    assert load(db, write_json(file, items)) == []

    (session,), (_, called, result) = sessions(db), only_transcript(db)
    assert (session.title, result.content, result.tool_name) == ("Weather?", "Sleet", "weather")
    assert [call.id for call in called.tool_calls] == [result.tool_call_id]
    assert list(db.list_items(session.id, format=format)) == items
