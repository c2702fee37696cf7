"""The rules that the providers document for a request's conversation. A broken one raises."""

import json
import re


def anthropic(request):
    messages, awaited, used = request["messages"], [], set()
    assert messages[0]["role"] == "user", "the first message must be the user's"
    for message in messages:
        assert set(message) == {"role", "content"}
        assert message["role"] in ("user", "assistant")
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        assert blocks, "content must not be empty"
        assert blocks[-1]["type"] != "thinking", "a message must not end in thinking"
        answered = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        assert sorted(answered) == sorted(awaited), "each tool_use needs its result next"
        assert all(block["type"] == "tool_result" for block in blocks[: len(answered)])
        for block in blocks:
            assert block["type"] != "text" or block["text"].strip(), "text must not be blank"
            assert block["type"] != "image" or message["role"] == "user"
            assert block["type"] != "thinking" or "cache_control" not in block
            if block["type"] == "tool_use":
                assert re.fullmatch(r"[\w-]+", block["id"], re.ASCII)
                assert isinstance(block["input"], dict)
                assert block["id"] not in used, "tool_use ids must be unique"
                used.add(block["id"])
        awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]
    assert not awaited
    assert json.dumps(request).count('"cache_control"') <= 4


def openai_chat(request):
    awaited = []
    for message in request["messages"]:
        parts = message["content"] if isinstance(message.get("content"), list) else []
        assert message["role"] == "user" or all(part["type"] != "image_url" for part in parts)
        if message["role"] == "tool":
            assert message["tool_call_id"] in awaited, "a tool message must answer a call"
            awaited.remove(message["tool_call_id"])
        else:
            assert not awaited, "each call needs its tool message next"
            awaited = [call["id"] for call in message.get("tool_calls") or ()]
            assert all(len(call_id) <= 40 for call_id in awaited)
            assert message.get("content") is not None or awaited
    assert not awaited


def openai_responses(request):
    items, awaited = request["input"], set()
    ids = [item["id"] for item in items if "id" in item]
    assert len(ids) == len(set(ids) - {"__fake_id__"}), "item ids must be real and unique"
    for item, following in zip(items, [*items[1:], {"role": "user"}], strict=False):
        if item.get("type") == "reasoning" and "id" in item:
            is_reply = following.get("role", "assistant") == "assistant"
            assert is_reply, "reasoning needs its following item"
        elif item.get("type") in ("function_call", "custom_tool_call"):
            awaited.add((item["type"] + "_output", item["call_id"]))
        elif item.get("type") in ("function_call_output", "custom_tool_call_output"):
            assert (item["type"], item["call_id"]) in awaited, "an output needs its call"
            awaited.remove((item["type"], item["call_id"]))
    assert not awaited, "a call needs its output"


def gemini(request):
    awaited, before = [], None
    for content in request["contents"]:
        parts = content.get("parts", [])
        assert content["role"] in ("user", "model")
        answered = [
            part["functionResponse"]["name"] for part in parts if "functionResponse" in part
        ]
        assert sorted(answered) == sorted(awaited), "as many responses as calls, in the next turn"
        awaited = [part["functionCall"]["name"] for part in parts if "functionCall" in part]
        assert not awaited or before == "user", "a call must follow the user's turn"
        before = content["role"]
    assert not awaited


def bedrock(request):
    awaited = []
    for position, message in enumerate(request["messages"]):
        blocks = message["content"]
        assert message["role"] == ("user", "assistant")[position % 2], "roles must alternate"
        assert blocks
        assert all(block.get("text", "x").strip() for block in blocks)
        answered = [block["toolResult"]["toolUseId"] for block in blocks if "toolResult" in block]
        assert sorted(answered) == sorted(awaited)
        awaited = [block["toolUse"]["toolUseId"] for block in blocks if "toolUse" in block]
    assert not awaited


def ai_sdk(request):
    awaited = set()
    for message in request["messages"]:
        parts = message["content"] if isinstance(message["content"], list) else []
        assert message["role"] == "tool" or not awaited
        for part in parts:
            if part["type"] == "tool-call":
                awaited.add(part["toolCallId"])
            elif part["type"] == "tool-result":
                awaited.remove(part["toolCallId"])
    assert not awaited


def langchain(request):
    roles = {"human": "user", "ai": "assistant"}
    messages = [{**m, "role": roles.get(m["type"], m["type"])} for m in request["messages"]]
    openai_chat({"messages": messages})


def check(request, item_format):
    globals()[item_format](request)
