import pytest

import sessiondb
from sessiondb.types import Message
from tests.support.helpers import assistant, user


def call(call_id, arguments, name="grep", **fields):
    return assistant(
        "", tool_calls=[{"id": call_id, "name": name, "arguments": arguments}], **fields
    )


def stored(*messages):
    return [Message(**message) for message in messages]


ONE_REPLY_IN_PARTS = stored(
    {"role": "system", "content": "Be brief."},
    user("Find it"),
    assistant("Looking.", group_id="g"),
    call("a", '{"q": 1}', group_id="g"),
    {"role": "tool", "tool_call_id": "a", "content": "found"},
    call("b", "not json", group_id="g"),
    {"role": "system", "content": "Feedback"},
    assistant("Done. "),
)
NO_RESULT = "No result was recorded for this call."


def test_openai():
    def function(call_id, arguments):
        return {
            "id": call_id,
            "type": "function",
            "function": {"name": "grep", "arguments": arguments},
        }

    assert sessiondb.to_openai(ONE_REPLY_IN_PARTS) == [
        {"role": "system", "content": "Be brief."},
        user("Find it"),
        assistant("Looking.", tool_calls=[function("a", '{"q": 1}'), function("b", "not json")]),
        {"role": "tool", "tool_call_id": "a", "content": "found"},
        {"role": "tool", "tool_call_id": "b", "content": NO_RESULT},
        {"role": "system", "content": "Feedback"},
        assistant("Done. "),
    ]


def test_anthropic():
    def text(words):
        return {"type": "text", "text": words}

    assert sessiondb.to_anthropic(ONE_REPLY_IN_PARTS) == {
        "system": "Be brief.",
        "messages": [
            user([text("Find it")]),
            assistant(
                [
                    text("Looking."),
                    {"type": "tool_use", "id": "a", "name": "grep", "input": {"q": 1}},
                    {"type": "tool_use", "id": "b", "name": "grep", "input": {"input": "not json"}},
                ]
            ),
            user(
                [
                    {"type": "tool_result", "tool_use_id": "a", "content": "found"},
                    {
                        "type": "tool_result",
                        "tool_use_id": "b",
                        "content": NO_RESULT,
                        "is_error": True,
                    },
                    text("Feedback"),
                ]
            ),
            assistant([text("Done.")]),
        ],
    }


def test_ids_and_names_are_made_acceptable_and_no_output_is_lost():
    converted = sessiondb.to_openai(
        stored(
            call("", "", name="mcp.search"),
            {"role": "tool", "content": "by position"},
            {"role": "tool", "tool_call_id": "call_1", "tool_name": "ls", "tool_args": "{}"},
            {"role": "tool", "tool_call_id": "gone", "tool_name": "cat", "content": "orphan"},
        )
    )

    calls = [made for message in converted for made in message.get("tool_calls", [])]
    assert [(c["id"], c["function"]["name"]) for c in calls] == [
        ("call_1", "mcp_search"),
        ("call_2", "ls"),
    ]
    assert [(message["role"], message["content"]) for message in converted[1::2]] == [
        ("tool", "by position"),
        ("tool", "(no output)"),
    ]
    assert converted[-1] == user("[Result of cat]\norphan")


@pytest.mark.parametrize("arguments", ['{"x": NaN}', '{"x": 1e999}', '{"x": "ok \\ud83d"}'])
def test_arguments_that_could_not_be_sent_as_json_go_as_text(arguments):
    request = sessiondb.to_anthropic(stored(user("U"), call("a", arguments)))

    assert request["messages"][1]["content"][0]["input"] == {"input": arguments}


def test_dicts_stand_for_messages():
    assert sessiondb.to_openai([user("U")]) == [user("U")]
    with pytest.raises(sessiondb.InvalidArgument, match=r"messages\[0\].text is not a field"):
        sessiondb.to_anthropic([{"text": "U"}])
