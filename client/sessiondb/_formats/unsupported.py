"""Says why a file is skipped."""

import re

from .description import shorten
from .files.json_cursor import BrokenDocument, JsonCursor, read_values
from .files.json_lines import Record
from .files.source import Head, Source
from .files.sqlite import SQLITE_MARK

READABLE = (
    "Claude Code, Codex, Gemini CLI, Copilot CLI, pi and TARS sessions, ChatGPT's export, "
    "ShareGPT, chat messages and requests (OpenAI, Anthropic, Gemini, Bedrock, AI SDK, LangChain), "
    "SQLite files of the OpenAI Agents SDK and LangGraph, and its own exports"
)

_ARCHIVE_MARKS = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"PK\x03\x04": "zip",
}
_WRAPPERS = ("```", "//", "/*")
_SIGN_OF_CHAT = re.compile(r'"(role|from|content)"\s*:')
_SIGNS_OF_LINES = {
    "a Claude Code transcript": re.compile(r'"parentUuid"\s*:'),
    "an export of sessiondb": re.compile(r'"sessiondb_export"\s*:'),
    "a Codex rollout": re.compile(r'"type"\s*:\s*"session_meta"|"record_type"\s*:\s*"state"'),
    "a Copilot CLI session": re.compile(r'"type"\s*:\s*"session\.start"'),
    "a Gemini CLI chat": re.compile(r'"projectHash"\s*:'),
    "a pi session": re.compile(r'"type"\s*:\s*"session"[^{}]*"cwd"\s*:'),
}
# By the keys of a file's first object.
_OTHER_TOOLS = {
    "the export of Claude.ai": {"uuid", "chat_messages"},
    "an export of OpenCode": {"info", "messages"},
    "an Alpaca data set": {"instruction", "output"},
    "OpenTelemetry traces": {"resourceSpans"},
    "an agent's list of past prompts, without the replies": {"display", "project"},
}
_UNDECODED = re.compile("[\udc00-\udcff]")
_GLANCE = 1024
_KEYS_NAMED = 6
_KEY_CHARACTERS = 30
_MAX_DIAGNOSED_BYTES = 8 * 1024 * 1024


def known_but_unread(head: Head) -> str | None:
    """Asked before the formats are, as one of them might take such a file for its own."""
    if head.first_bytes.startswith(SQLITE_MARK):
        return "an SQLite file. Import it uncompressed, and without --follow."
    for mark, name in _ARCHIVE_MARKS.items():
        if head.first_bytes.startswith(mark):
            return f"compressed with {name}. Unpack it and import the result."
    return None


def why_unrecognised(head: Head, source: Source) -> str:
    may_be_document = head.text[0] in "{[" and not head.is_json_lines
    if may_be_document and _is_small(head):
        try:
            JsonCursor(source.from_start()).take()
        except BrokenDocument as broken:
            return f"line {broken.line} is {broken.problem}. Mend it and import again."
    for name, sign in _SIGNS_OF_LINES.items():
        if (
            head.text[0] in "{["
            and (head.text[0] == "[" or not head.is_json_lines)
            and sign.search(head.text)
        ):
            advice = "Import the original, or restore one object to a line."
            return f"{name} that has been reformatted. {advice}"
    if head.text.startswith(_WRAPPERS) and _SIGN_OF_CHAT.search(head.text):
        return "it begins with a comment or a code fence, which JSON does not allow. Remove that."
    return f"it looks like {_likeness(head, source)}. sessiondb reads {READABLE}."


def _likeness(head: Head, source: Source) -> str:
    if head.text[0] not in "{[":
        is_binary = "\0" in head.text[:_GLANCE] or _UNDECODED.search(head.text[:_GLANCE])
        return (
            "binary data" if is_binary else "HTML or XML" if head.text[0] == "<" else "plain text"
        )
    first = next(read_values(source), None) if _is_small(head) else None
    value = first.value if isinstance(first, Record) else next(iter(head.values), None)
    keys = list(value) if isinstance(value, dict) else []
    for name, signs in _OTHER_TOOLS.items():
        if signs <= set(keys):
            return name
    is_lines = head.is_json_lines and len(head.values) > 1
    shape = "JSON Lines" if is_lines else "a JSON array" if head.text[0] == "[" else "a JSON object"
    named = ", ".join(shorten(key, _KEY_CHARACTERS) for key in keys[:_KEYS_NAMED])
    return f"{shape} with the keys {named}" if named else shape


def _is_small(head: Head) -> bool:
    return head.path.stat().st_size <= _MAX_DIAGNOSED_BYTES
