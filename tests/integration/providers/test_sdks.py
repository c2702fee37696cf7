"""The providers' own SDKs, in a tool loop against a mock of their APIs."""

import re
from contextlib import chdir
from pathlib import Path

import pytest

from tests.integration.providers.mock_api import MockApi
from tests.support.helpers import user
from tests.support.items import (
    FORMATS,
    PNG,
    PNG_URL,
    anthropic_image,
    as_json,
    conversation,
    function_output,
    holding,
    png,
    text,
    tool_result,
)

anthropic = pytest.importorskip("anthropic")
openai = pytest.importorskip("openai")

FILE = "a line of the file\n" * 150
SYSTEM = {"role": "system", "content": "You fix bugs."}
ASKED = user([text("Why is this screenshot wrong?"), anthropic_image()])
TOOLS = [{"name": "read", "input_schema": {"type": "object"}}]


@pytest.fixture
def api():
    with MockApi() as server:
        yield server
        server.shutdown()


@pytest.fixture
def db(embedded):
    return embedded.connect()


def claude(api, request, *, streams=False):
    """Each of these makes one call, and returns the response and the result of its tool call."""
    with anthropic.Anthropic(base_url=api.url, api_key="none", max_retries=0) as client:
        options = {"model": "claude", "max_tokens": 4096, "tools": TOOLS, **request}
        if streams:
            with client.messages.stream(**options) as stream:
                response = stream.get_final_message()
        else:
            response = client.messages.create(**options)
    return response, user([tool_result(response.content[-1].id, [text(FILE), anthropic_image()])])


def claude_streaming(api, request):
    return claude(api, request, streams=True)


def gpt_chat(api, request):
    with openai.OpenAI(base_url=api.url, api_key="none", max_retries=0) as client:
        response = client.chat.completions.parse(model="gpt", **request)
    call_id = response.choices[0].message.tool_calls[0].id
    return response, {"role": "tool", "tool_call_id": call_id, "content": FILE}


def gpt_responses(api, request):
    with openai.OpenAI(base_url=api.url, api_key="none", max_retries=0) as client:
        response = client.responses.parse(model="gpt", **request)
    output = [text(FILE, "input_text"), {"type": "input_image", "image_url": PNG_URL}]
    return response, function_output(response.output[-1].call_id, output)


def gemini(api, request):
    genai = pytest.importorskip("google.genai")
    with genai.Client(api_key="none", http_options={"base_url": api.url}) as client:
        config = {"system_instruction": request.get("systemInstruction")}
        response = client.models.generate_content(
            model="gemini", contents=request["contents"], config=config
        )
    answer = genai.types.Part.from_function_response(name="read", response={"output": FILE})
    return response, genai.types.Content(role="user", parts=[answer])


def bedrock(api, request):
    keys = {"aws_access_key_id": "none", "aws_secret_access_key": "none"}
    client = pytest.importorskip("boto3").client(
        "bedrock-runtime", region_name="us-east-1", endpoint_url=api.url, **keys
    )
    response = client.converse(modelId="claude", **request)
    client.close()
    call_id = response["output"]["message"]["content"][-1]["toolUse"]["toolUseId"]
    content = [{"text": FILE}, {"image": {"format": "png", "source": {"bytes": png()}}}]
    return response, user([{"toolResult": {"toolUseId": call_id, "content": content}}])


MODELS = {
    claude: "anthropic",
    claude_streaming: "anthropic",
    gpt_chat: "openai_chat",
    gpt_responses: "openai_responses",
    gemini: "gemini",
    bedrock: "bedrock",
}


@pytest.mark.parametrize(
    "models",
    [
        [claude, gpt_responses, claude_streaming, gpt_chat, claude, gpt_responses],
        [gemini, claude, bedrock, gemini, gpt_chat, bedrock],
    ],
)
def test_a_tool_loop_goes_on_through_compaction_and_changes_of_provider(db, api, models):
    sid, truncations = holding(db, [SYSTEM, ASKED], "anthropic"), 0
    db.add_task(sid, "Find the cause")

    for stage, model in enumerate(models):
        name = MODELS[model]
        for _ in range(4):
            request = db.build_request(sid, name, 8_000, cache_markers=name != "openai_chat")
            response, answer = model(api, request)
            db.append_items(sid, [response], format=name)
            db.append_items(sid, [answer], format=name)
            truncations += request.context.truncated
        if stage in (1, 3):
            options = {"keep_recent": 5} if stage == 1 else {"max_tokens": 3_000}
            assert db.compact(sid, **options).compacted

    for sent in map(as_json, api.requests):
        assert all(each in sent for each in ("You fix bugs", "Why is this", "Find the cause"))
        assert PNG in sent or PNG.replace("+", "-").replace("/", "_") in sent
    assert truncations
    assert db.get_cost(sid).total_tokens == 110 * len(api.requests) == 110 * 24


def test_the_mock_refuses_a_reply_that_has_lost_its_thinking(db, api):
    response, answer = claude(api, {"messages": [ASKED]})
    reply = {"role": "assistant", "content": [block.to_dict() for block in response.content[1:]]}

    with pytest.raises(anthropic.BadRequestError, match="thinking was changed"):
        claude(api, {"messages": [ASKED, reply, answer]})


def test_objects_inside_a_dict_and_on_their_own_are_items(db, api):
    message, _ = claude(api, {"messages": [ASKED]})
    response, _ = gpt_responses(api, {"input": [user("U")]})
    blocks = holding(db, {"role": "assistant", "content": message.content}, "anthropic")
    whole, output = (holding(db, each, "openai_responses") for each in (response, response.output))

    assert next(iter(db.list_items(blocks, "anthropic")))["content"] == message.to_dict()["content"]
    assert list(db.list_items(whole, "openai_responses")) == list(
        db.list_items(output, "openai_responses")
    )


def test_langchain_takes_what_it_gave_and_what_others_did(db):
    lc = pytest.importorskip("langchain_core.messages")
    dumpd = pytest.importorskip("langchain_core.load").dumpd
    usage = {"input_tokens": 5, "output_tokens": 2, "total_tokens": 7}
    messages = [
        lc.SystemMessage("S"),
        lc.HumanMessage("U", id="u"),
        lc.AIMessage("", tool_calls=[{"id": "a", "name": "ls", "args": {}}], usage_metadata=usage),
        lc.ToolMessage("none", tool_call_id="a", status="error"),
    ]

    for form in (messages, lc.messages_to_dict(messages), list(map(dumpd, messages))):
        sid = holding(db, form, "langchain")
        sent = lc.convert_to_messages(db.build_request(sid, "langchain", 1_000)["messages"])
        assert [(m.type, m.content) for m in sent] == [(m.type, m.content) for m in messages]
        assert (sent[2].tool_calls, sent[3].status) == (messages[2].tool_calls, "error")
    listed = db.list_items(holding(db, messages, "langchain"), "langchain")
    assert list(listed) == [message.model_dump() for message in messages]
    for name in FORMATS:
        request = db.build_request(holding(db, conversation(name), name), "langchain", 10_000)
        asked, reply, *_ = lc.convert_to_messages(request["messages"])
        assert [block["type"] for block in asked.content_blocks] == ["text", "image"]
        assert [call["args"]["city"] for call in reply.tool_calls] == ["Oslo", "Lima"]


def test_the_loop_of_the_readme_runs_as_it_is_written(api, tmp_path, monkeypatch):
    readme = (Path(__file__).parents[3] / "README.md").read_text()
    monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    names = {}

    with chdir(tmp_path):
        exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], names)

    names["client"].close()
    assert names["items"][-1]["content"] == names["response"].to_dict()["content"]
