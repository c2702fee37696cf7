"""Items of the OpenAI Agents SDK, usual and odd."""


def user(text):
    return {"role": "user", "content": text}


def reply(text):
    part = {"annotations": [], "text": text, "type": "output_text"}
    return {"id": "msg_1", "content": [part], "role": "assistant", "type": "message"}


def call(call_id, name="weather", **fields):
    item = {"arguments": '{"city": "Oslo"}', "call_id": call_id, "name": name}
    return {**item, "type": "function_call", **fields}


def output(call_id, result="sunny"):
    return {"call_id": call_id, "output": result, "type": "function_call_output"}


USUAL = [
    user("Hello"),
    {"content": "Where is Oslo?", "role": "user"},
    {"role": "user", "content": [{"type": "input_text", "text": "Oslo " * 30}]},
    {"role": "developer", "content": "Be brief"},
    reply("In Norway. 서울 😀"),
    call("c1"),
    call("c2", "lookup", namespace="crm"),
    output("c1"),
    output("c2", [{"type": "input_text", "text": "found"}]),
    {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Hm"}]},
    {"type": "web_search_call", "id": "ws_1", "action": {"query": "Oslo"}},
    {"type": "mcp_call", "id": "m1", "server_label": "maps", "name": "find"},
    {"type": "computer_call", "call_id": "k", "action": {"type": "click"}},
    {"type": "tool_search_output", "tools": []},
]
ODD = [
    user(""),
    user(" a\x00b\r\n"),
    user("ok \ud83d"),
    reply("ok \ud83d"),
    reply(""),
    call("c\ud83d", arguments="not json"),
    call(None, None),
    output("c1", "ok \udc00"),
    output("", ""),
    {"role": "user", "content": None},
    {"role": "user", "content": []},
    {"role": "user", "content": [{"type": "input_image"}, {"type": "input_text", "text": "x"}]},
    {"role": "user", "content": ["bare"], "type": "message"},
    {"role": " User ", "content": "x"},
    {"role": "", "content": "x"},
    {"role": ["user"], "content": "x", "type": {"a": 1}},
    {"role": "user", "content": "x", "type": None},
    {"role": "tool", "content": "x", "tool_call_id": "c1"},
    {"role": "assistant", "content": "x", "extra": "\ud83d", "n": [1, 1.0, 2**70, None, True]},
    {"type": "from_the_future", "nested": {"z": 1, "a": (1, 2)}},
    {},
    "text",
    0,
    None,
]
