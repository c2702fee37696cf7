"""A small sound input for each importer."""

import json
from dataclasses import dataclass
from typing import Any

_TIME = "2026-05-01T09:00:00Z"


@dataclass(frozen=True)
class Importer:
    # The command's words. The path goes last.
    command: tuple[str, ...]
    # The files by name, each a list of JSON values with one to a line. The path is their folder.
    files: dict[str, list[Any]] | None = None
    # Or the command that writes the one file, from a store with sample data.
    export: tuple[str, ...] = ()
    is_by_line: bool = False


def _claude(role: str, uuid: str, content: object, **message: object) -> dict[str, object]:
    return {
        "type": role,
        "uuid": uuid,
        "parentUuid": None,
        "sessionId": "claude",
        "cwd": "/code",
        "isSidechain": False,
        "timestamp": _TIME,
        "message": {"role": role, "content": content, **message},
    }


def _codex(kind: str, /, **payload: object) -> dict[str, object]:
    return {"timestamp": _TIME, "type": kind, "payload": payload}


_USAGE = {"input_tokens": 9, "output_tokens": 2, "cache_read_input_tokens": 1}
_USE = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "ls"}}
_RESULT = {"type": "tool_result", "tool_use_id": "t1", "content": "a.py", "is_error": False}
_CLAUDE_CODE = [
    {"type": "summary", "summary": "Fix it", "leafUuid": "3"},
    _claude("user", "1", "It fails"),
    _claude(
        "assistant", "2", [{"type": "text", "text": "Hm"}, _USE], id="a", model="m", usage=_USAGE
    ),
    _claude("user", "3", [_RESULT]),
]
_TOKENS = {"input_tokens": 9, "cached_input_tokens": 1, "output_tokens": 2, "total_tokens": 11}
_CODEX = [
    _codex("session_meta", id="codex", cwd="/code", git={"branch": "fix"}),
    _codex("turn_context", model="m", turn_id="t1"),
    _codex(
        "response_item", type="message", role="user", content=[{"type": "input_text", "text": "Go"}]
    ),
    _codex("response_item", type="reasoning", summary=[{"text": "Hm"}]),
    _codex("response_item", type="function_call", call_id="a", name="shell", arguments="{}"),
    _codex(
        "response_item",
        type="function_call_output",
        call_id="a",
        output=json.dumps({"output": "x"}),
    ),
    _codex(
        "event_msg",
        type="token_count",
        info={"total_token_usage": _TOKENS, "last_token_usage": _TOKENS},
    ),
    _codex("compacted", message="So far"),
]
_CALL = {"id": "a", "type": "function", "function": {"name": "ls", "arguments": "{}"}}
_CHAT = [
    {"role": "system", "content": "Be brief"},
    {"role": "user", "content": [{"type": "text", "text": "Go"}]},
    {"role": "assistant", "content": None, "tool_calls": [_CALL]},
    {"role": "tool", "tool_call_id": "a", "content": "a.py"},
]
_GEMINI_RESULT = {"functionResponse": {"id": "a", "name": "ls", "response": {"output": "a.py"}}}
_GEMINI = [
    {"sessionId": "gemini", "projectHash": "abc", "startTime": _TIME},
    {"id": "1", "type": "user", "content": [{"text": "Go"}], "timestamp": _TIME},
    {
        "id": "2",
        "type": "gemini",
        "content": "Hm",
        "model": "m",
        "thoughts": [{"subject": "Files", "description": "List them"}],
        "tokens": {"input": 9, "cached": 1, "output": 2, "thoughts": 1, "total": 12},
        "toolCalls": [{"id": "a", "name": "ls", "args": {}, "result": [_GEMINI_RESULT]}],
    },
    {"$rewindTo": "2"},
    {"$set": {"summary": "Fix it", "messages": [{"id": "3", "type": "user", "content": "No"}]}},
]


def _copilot(kind: str, **data: object) -> dict[str, object]:
    return {"type": kind, "id": kind, "timestamp": _TIME, "data": data}


_COPILOT_CALL = {"toolCallId": "a", "name": "ls", "arguments": {}}
_COPILOT = [
    _copilot("session.start", sessionId="copilot", context={"cwd": "/code"}),
    _copilot("user.message", content="Go"),
    _copilot("assistant.message", content="Hm", model="m", toolRequests=[_COPILOT_CALL]),
    _copilot("tool.execution_complete", toolCallId="a", success=True, result={"content": "a.py"}),
    _copilot("session.shutdown", modelMetrics={"m": {"usage": {"inputTokens": 9}}}),
]


def _pi(entry_id: str, parent_id: str | None, kind: str, **entry: object) -> dict[str, object]:
    return {"type": kind, "id": entry_id, "parentId": parent_id, "timestamp": _TIME, **entry}


_PI_REPLY = {
    "role": "assistant",
    "model": "m",
    "content": [{"type": "toolCall", "id": "a", "name": "ls", "arguments": {}}],
    "usage": {"input": 9, "output": 2, "cacheRead": 1, "cost": {"total": 0.01}},
}
_PI = [
    {"type": "session", "version": 3, "id": "pi", "cwd": "/code"},
    _pi("1", None, "message", message={"role": "user", "content": "Go"}),
    _pi("2", "1", "message", message=_PI_REPLY),
    _pi("3", "2", "message", message={"role": "toolResult", "toolCallId": "a", "content": "a.py"}),
    _pi("4", "3", "compaction", summary="So far", firstKeptEntryId="2"),
    _pi("5", "1", "message", message={"role": "user", "content": "No"}),
]


def _chatgpt(parent: str | None, role: str, text: str) -> dict[str, object]:
    content = {"content_type": "text", "parts": [text]}
    message = {"author": {"role": role}, "content": content, "create_time": 1.7e9}
    return {"parent": parent, "message": message}


_CHATGPT = {
    "id": "chatgpt",
    "title": "Fix it",
    "current_node": "3",
    "mapping": {
        "1": _chatgpt(None, "user", "Go"),
        "2": _chatgpt("1", "assistant", "Hm"),
        "3": _chatgpt("1", "assistant", "Done"),
    },
}
_SHAREGPT = [
    {"from": "human", "value": "Go"},
    {"from": "function_call", "value": json.dumps({"name": "ls", "arguments": {}})},
    {"from": "observation", "value": "a.py"},
    {"from": "gpt", "value": "Done"},
]
_TARS_ENTRY = {
    "id": "tars",
    "title": "Fix it",
    "kind": "main",
    "created_at": _TIME,
    "updated_at": _TIME,
    "pinned_at": _TIME,
    "work_dirs": ["/code"],
    "goal": {"description": "Green tests", "max_auto_continues": 2},
    "critic": {"enabled": True, "max_iterations": 2},
}
_TARS: dict[str, list[Any]] = {
    "sessions/sessions.json": [{"tars": _TARS_ENTRY}],
    "sessions/tars.jsonl": [
        {"id": "1", "role": "user", "content": "Go", "timestamp": _TIME},
        {"role": "tool", "content": "x", "tool_name": "ls", "tool_args": "{}", "timestamp": _TIME},
    ],
    "sessions/tars.tasks.json": [
        {"plan": {"goal": "Fix it"}, "tasks": [{"id": "1", "title": "Go", "status": "pending"}]}
    ],
}


def _by_options(*words: str) -> Importer:
    return Importer((*words, "--import"), export=(*words, "--export"))


IMPORTERS = {
    "Claude Code": Importer(("import",), {"claude.jsonl": _CLAUDE_CODE}),
    "Codex": Importer(("import",), {"rollout.jsonl": _CODEX}),
    "chat": Importer(("import",), {"chat.jsonl": [{"messages": _CHAT, "id": "chat"}]}),
    "Gemini CLI": Importer(("import",), {"gemini.jsonl": _GEMINI}),
    "Copilot CLI": Importer(("import",), {"events.jsonl": _COPILOT}),
    "pi": Importer(("import",), {"pi.jsonl": _PI}),
    "ChatGPT": Importer(("import",), {"conversations.json": [[_CHATGPT]]}),
    "ShareGPT": Importer(("import",), {"share.json": [[{"conversations": _SHAREGPT}]]}),
    "TARS": Importer(("import",), _TARS),
    "sessiondb's own export": Importer(
        ("import",), export=("export", "--all", "-o"), is_by_line=True
    ),
    "agentwatch": Importer(("agentwatch", "import"), export=("agentwatch", "export")),
    "lessons": Importer(("lessons", "import"), export=("lessons", "export")),
    "timeline": _by_options("timeline", "s"),
    "cost": _by_options("cost", "s"),
    "tool calls": _by_options("cost", "s", "--by", "tool"),
    "savings": _by_options("savings", "s"),
    "tracked files": _by_options("savings", "s", "--files"),
}
