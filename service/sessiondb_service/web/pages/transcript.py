"""A window on a transcript, with each tool's result beside its call."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import sessiondb
from sessiondb import types
from sessiondb.types import Message, Session, ToolCall

from ...presentation.messages import speaker_of, tool_arguments
from ...presentation.safe_text import safe
from ...presentation.wording import local_time
from ..query import Query

WINDOW = 200
_SHOWN_BEFORE_A_HIT = 20
_GIST_LENGTH = 200
_MAX_CALLS = 100
_MAX_ARGUMENTS = 30

Place = dict[str, int]


@dataclass(frozen=True)
class Window:
    """The live view is paged by position, as a compaction leaves its seqs out of order."""

    view: str
    messages: list[Message]
    earlier: Place | None
    later: Place | None
    # The position of the first message. It is not known in the log.
    start: int | None = None


@dataclass
class Step:
    """A call, its result, or both."""

    name: str
    gist: str
    arguments: dict[str, str]
    result: Message | None = None


@dataclass
class Entry:
    message: Message
    speaker: str
    is_marker: bool
    # All that the assistant says and does between two prompts goes under one heading.
    has_heading: bool
    day: str
    time: str
    steps: list[Step] = field(default_factory=list)
    calls_left_out: int = 0


def read_window(db: sessiondb.Client, session: Session, query: Query) -> Window:
    if query.choice("view", ("live", "log")) == "log":
        return _read_log(db, session.id, query)
    last_start = max(0, session.message_count - WINDOW)
    asked = query.number("start")
    start = last_start if asked is None or asked >= session.message_count else asked
    messages = _read(db, session.id, WINDOW, offset=start)
    earlier = {"start": max(0, start - WINDOW)} if start else None
    later = {"start": start + WINDOW} if start < last_start else None
    return Window("live", messages, earlier, later, start)


def _read_log(db: sessiondb.Client, session_id: str, query: Query) -> Window:
    after, found = query.number("after"), query.number("at")
    if found is not None:
        lead = _read(db, session_id, 1, view="log", before_seq=found, last=_SHOWN_BEFORE_A_HIT)
        after = lead[0].seq - 1 if lead else 0
    if after is None:
        before = query.number("before")
        messages = _read(db, session_id, WINDOW, view="log", before_seq=before, last=WINDOW)
    else:
        messages = _read(db, session_id, WINDOW, view="log", after_seq=after)
    if not messages:
        return Window("log", [], None, None)
    first, last = messages[0].seq, messages[-1].seq
    earlier = _read(db, session_id, 1, view="log", before_seq=first, last=1)
    later = _read(db, session_id, 1, view="log", after_seq=last)
    return Window(
        "log", messages, {"before": first} if earlier else None, {"after": last} if later else None
    )


def _read(db: sessiondb.Client, session_id: str, count: int, **where: Any) -> list[Message]:
    return list(islice(db.list_messages(session_id, page_size=count, **where), count))


def lay_out(window: Window, folder: str) -> list[Entry]:
    """Paths under `folder` are shown without it in a tool's line, so that their ends fit."""
    entries: list[Entry] = []
    unanswered: dict[str, Step] = {}
    last_speaker = last_day = ""
    for message in window.messages:
        is_result = message.role == "tool"
        if is_result and (step := unanswered.pop(message.tool_call_id, None)):
            step.result = message
            continue
        steps = []
        if is_result:
            steps.append(
                _step(ToolCall(name=message.tool_name, arguments=message.tool_args), folder)
            )
            steps[0].result = message
        elif message.role == "assistant" and not _shows_something(message):
            continue  # Such as reasoning that its provider encrypted.
        for call in message.tool_calls[:_MAX_CALLS]:
            steps.append(_step(call, folder))
            unanswered[call.id] = steps[-1]

        speaker = speaker_of(message)
        is_marker = message.kind != types.MESSAGE_KIND_ORDINARY and not steps
        day, _, time = local_time(message.timestamp).partition(" ")
        new_day = "" if day == last_day else day
        has_heading = speaker != "assistant" or speaker != last_speaker or bool(new_day)
        left_out = len(message.tool_calls[_MAX_CALLS:])
        entries.append(
            Entry(message, speaker, is_marker, has_heading, new_day, time, steps, left_out)
        )
        last_speaker = speaker
        if not is_marker:
            last_day = day
    return entries


def _shows_something(message: Message) -> bool:
    return bool(message.content.strip() or message.tool_calls or message.metadata.get("thinking"))


def _step(call: ToolCall, folder: str) -> Step:
    arguments, brief = tool_arguments(call), tool_arguments(call, brief=True)
    if len(arguments) > _MAX_ARGUMENTS:
        arguments = brief = {"": call.arguments}
    # Switches and bare numbers say little without their names, and a file's text crowds its path.
    values = [value for value in brief.values() if value.strip() not in ("", "true", "false")]
    values = values[:1] + [each for each in values[1:] if each != folder]
    telling = values[:1] + [each for each in values[1:] if not (each.isdigit() or "\n" in each)]
    gist = " · ".join(" ".join(value[: 2 * _GIST_LENGTH].split()) for value in telling)
    if folder := folder.rstrip("/"):
        gist = gist.replace(f"{folder}/", "")
    return Step(call.name or "tool", gist[:_GIST_LENGTH], arguments)


def whole_message(db: sessiondb.Client, query: Query) -> str:
    """As plain text, for one that the transcript shows only the beginning of."""
    session_id, seq, start = query.text("id"), query.number("seq"), query.number("start")
    if not seq:
        raise query.wrong("seq", "the sequence number of a message")
    nearby = _read(db, session_id, 1, view="log", after_seq=seq - 1)
    # What a compaction wrote is not in the log, only in the window of the live view that showed it.
    if start is not None and not (nearby and nearby[0].seq == seq):
        nearby = _read(db, session_id, WINDOW, offset=start)
    for message in nearby:
        if message.seq == seq:
            calls = (f"{call.name} {call.arguments}" for call in message.tool_calls)
            parts = (message.metadata.get("thinking"), message.tool_args, message.content, *calls)
            return safe("\n\n".join(filter(None, parts)))
    raise sessiondb.NotFound("MESSAGE_NOT_FOUND", f"The session has no message number {seq}.")
