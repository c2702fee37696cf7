"""One conversation in each format: an image, reasoning, two calls and their results."""

import base64
import copy
import json
import struct
import zlib

KEYS = {"openai_responses": "input", "gemini": "contents"}
SECRET = "c2lnbmVkLWJ5LXRoZS1wcm92aWRlcg=="
THOUGHT = "Both cities are needed"


def png(width=1, height=1):
    def chunk(kind, data):
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


PNG = base64.b64encode(png()).decode()
PNG_URL = f"data:image/png;base64,{PNG}"
ASKED, SAID, ANSWER = "Compare these cities", "Looking them up", "Oslo is colder"
OUTPUTS = {"call_a": "3 degrees", "call_b": "21 degrees"}
CITIES = {"call_a": {"city": "Oslo"}, "call_b": {"city": "Lima"}}


def text(words, kind="text"):
    return {"type": kind, "text": words}


def anthropic_image(data=PNG):
    return {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": data}}


def tool_use(call_id, arguments=None):
    return {"type": "tool_use", "id": call_id, "name": "weather", "input": arguments or {}}


def tool_result(call_id, content):
    return {"type": "tool_result", "tool_use_id": call_id, "content": content}


def function_call(call_id, arguments="{}"):
    return {"type": "function_call", "call_id": call_id, "name": "weather", "arguments": arguments}


def function_output(call_id, output):
    return {"type": "function_call_output", "call_id": call_id, "output": output}


def reasoning(item_id):
    summary = [text(THOUGHT, "summary_text")]
    return {"type": "reasoning", "id": item_id, "summary": summary, "encrypted_content": SECRET}


THINKING = {"type": "thinking", "thinking": THOUGHT, "signature": SECRET}

_CONVERSATIONS = {
    "anthropic": [
        {"role": "user", "content": [text(ASKED), anthropic_image()]},
        {
            "role": "assistant",
            "content": [THINKING, text(SAID), *(tool_use(*each) for each in CITIES.items())],
        },
        {"role": "user", "content": [tool_result(*each) for each in OUTPUTS.items()]},
        {"role": "assistant", "content": [text(ANSWER), {"type": "hologram", "depth": 1.0}]},
    ],
    "openai_chat": [
        {
            "role": "user",
            "content": [text(ASKED), {"type": "image_url", "image_url": {"url": PNG_URL}}],
        },
        {
            "role": "assistant",
            "content": SAID,
            "reasoning_content": THOUGHT,
            "reasoning_signature": SECRET,
            "tool_calls": [
                {
                    "id": call_id,
                    "type": "function",
                    "function": {"name": "weather", "arguments": json.dumps(city)},
                }
                for call_id, city in CITIES.items()
            ],
        },
        *({"role": "tool", "tool_call_id": n, "content": said} for n, said in OUTPUTS.items()),
        {"role": "assistant", "content": [text(ANSWER), {"type": "hologram"}], "refusal": None},
    ],
    "openai_responses": [
        {
            "role": "user",
            "content": [text(ASKED, "input_text"), {"type": "input_image", "image_url": PNG_URL}],
        },
        reasoning("rs_1"),
        {
            "type": "message",
            "id": "msg_1",
            "role": "assistant",
            "content": [text(SAID, "output_text")],
        },
        *(function_call(call_id, json.dumps(city)) for call_id, city in CITIES.items()),
        *(function_output(*each) for each in OUTPUTS.items()),
        {"type": "hologram", "id": "ho_1"},
        {"role": "assistant", "content": ANSWER},
    ],
    "gemini": [
        {
            "role": "user",
            "parts": [{"text": ASKED}, {"inlineData": {"mimeType": "image/png", "data": PNG}}],
        },
        {
            "role": "model",
            "parts": [
                {"text": THOUGHT, "thought": True},
                {"text": SAID, "thoughtSignature": SECRET},
                *({"functionCall": {"name": "weather", "args": city}} for city in CITIES.values()),
            ],
        },
        {
            "role": "user",
            "parts": [
                {"functionResponse": {"name": "weather", "response": {"output": said}}}
                for said in OUTPUTS.values()
            ],
        },
        {"role": "model", "parts": [{"text": ANSWER}, {"hologram": {}}]},
    ],
    "bedrock": [
        {
            "role": "user",
            "content": [{"text": ASKED}, {"image": {"format": "png", "source": {"bytes": png()}}}],
        },
        {
            "role": "assistant",
            "content": [
                {"reasoningContent": {"reasoningText": {"text": THOUGHT, "signature": SECRET}}},
                {"text": SAID},
                *(
                    {"toolUse": {"toolUseId": call_id, "name": "weather", "input": city}}
                    for call_id, city in CITIES.items()
                ),
            ],
        },
        {
            "role": "user",
            "content": [
                {"toolResult": {"toolUseId": call_id, "content": [{"text": said}]}}
                for call_id, said in OUTPUTS.items()
            ],
        },
        {"role": "assistant", "content": [{"text": ANSWER}, {"hologram": {}}]},
    ],
    "ai_sdk": [
        {"role": "user", "content": [text(ASKED), {"type": "image", "image": PNG}]},
        {
            "role": "assistant",
            "content": [
                text(THOUGHT, "reasoning") | {"providerOptions": {"x": {"signature": SECRET}}},
                text(SAID),
                *(
                    {"type": "tool-call", "toolCallId": n, "toolName": "weather", "input": city}
                    for n, city in CITIES.items()
                ),
            ],
        },
        {
            "role": "tool",
            "content": [
                {
                    "type": "tool-result",
                    "toolCallId": call_id,
                    "toolName": "weather",
                    "output": {"type": "text", "value": said},
                }
                for call_id, said in OUTPUTS.items()
            ],
        },
        {"role": "assistant", "content": [text(ANSWER), {"type": "hologram"}]},
    ],
    "langchain": [
        {
            "type": "human",
            "content": [text(ASKED), {"type": "image", "base64": PNG, "mime_type": "image/png"}],
        },
        {
            "type": "ai",
            "content": [THINKING, text(SAID), *(tool_use(*each) for each in CITIES.items())],
            "tool_calls": [
                {"id": n, "name": "weather", "args": city} for n, city in CITIES.items()
            ],
        },
        *({"type": "tool", "tool_call_id": n, "content": said} for n, said in OUTPUTS.items()),
        {"type": "ai", "content": [text(ANSWER), {"type": "hologram"}]},
    ],
}
FORMATS = tuple(_CONVERSATIONS)


def conversation(item_format):
    return copy.deepcopy(_CONVERSATIONS[item_format])


def conversation_of(request, item_format):
    return request[KEYS.get(item_format, "messages")]


def as_json(value):
    return json.dumps(value, default=lambda data: base64.b64encode(data).decode())


def holding(client, items, item_format):
    """A new session with these items."""
    session_id = client.create_session().id
    client.append_items(session_id, items, format=item_format)
    return session_id
