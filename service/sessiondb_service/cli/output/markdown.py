"""A session as Markdown. Stored text is always code, so that none of it becomes markup."""

import re
from collections.abc import Iterable, Iterator

from sessiondb.types import MESSAGE_KIND_ORDINARY, Message, MessageKind, Session
from sessiondb_engine.core.protobufs import short_name

from ...presentation.safe_text import safe, safe_line

_BACKTICKS = re.compile("`+")
# Also what would make a bare address a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#&|~$!:@]|(?<=www)\.", re.IGNORECASE)


def session_markdown(session: Session, messages: Iterable[Message]) -> Iterator[str]:
    """Blocks, each followed by a blank line."""
    yield f"# {_escaped(session.title.strip() or session.id)}\n\n"
    facts = {"Session": session.id, "Spawned by": session.spawned_by}
    facts["Created"] = session.created_at.ToJsonString()
    lines = [f"- {name}: {_code(value)}\n" for name, value in facts.items() if value]
    lines += (f"- {_escaped(n)}: {_code(v)}\n" for n, v in sorted(session.labels.items()) if v)
    yield "".join(lines) + "\n"
    last_heading = last_group = ""
    for message in messages:
        heading, blocks = _heading(message), list(_blocks(message))
        is_same_turn = message.group_id and (heading, message.group_id) == (
            last_heading,
            last_group,
        )
        if blocks and not is_same_turn:
            yield f"## {heading}\n\n"
            last_heading, last_group = heading, message.group_id
        yield from blocks


def _heading(message: Message) -> str:
    if message.role == "tool":
        outcome = "Error from" if message.tool_is_error else "Result of"
        return f"{outcome} {_code(message.tool_name) if message.tool_name else 'a tool'}"
    if message.kind != MESSAGE_KIND_ORDINARY:
        return short_name(MessageKind, message.kind).capitalize()
    return _escaped(message.role.capitalize()) or "Message"


def _blocks(message: Message) -> Iterator[str]:
    if thinking := message.metadata.get("thinking"):
        yield f"Thinking:\n\n{_fenced(thinking)}"
    if message.tool_args:
        yield f"Arguments:\n\n{_fenced(message.tool_args)}"
    if message.content or message.role == "tool":
        yield _fenced(message.content)
    for call in message.tool_calls:
        yield f"Calls {_code(call.name or 'a tool')}:\n\n{_fenced(call.arguments)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", safe_line(text).strip())


def _code(text: str) -> str:
    text = safe_line(text)
    fence, space = _fence_for(text, 1), " " * ("`" in text)
    return f"{fence}{space}{text}{space}{fence}"


def _fenced(text: str) -> str:
    text = safe(text).rstrip("\n")
    fence = _fence_for(text, 3)
    return f"{fence}text\n{text}\n{fence}\n\n"


def _fence_for(text: str, shortest: int) -> str:
    return "`" * max(shortest, max(map(len, _BACKTICKS.findall(text)), default=0) + 1)
