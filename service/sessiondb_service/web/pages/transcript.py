"""A window on a transcript as entries, with each tool's result beside its call."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import sessiondb
from sessiondb import types
from sessiondb.types import Compaction, Message, Session, ToolCall

from ...presentation.messages import speaker_of, tool_arguments
from ...presentation.wording import local_time
from ..fields import Field, argument_fields, result_fields
from ..images import images_by_seq
from ..marks import Marks
from ..query import Query
from .landmarks import ForkPoint, Landmarks, first_replaced
from .window import Window, no_longer_live, read_window

_GIST_LENGTH = 200
_MOST_CALLS = 100
_MOST_ARGUMENTS_IN_A_GIST = 30


@dataclass
class Step:
    """A call, its result, or both."""

    name: str
    gist: str
    arguments: list[Field]
    result: Message | None = None

    @property
    def output(self) -> list[Field]:
        return result_fields(self.result.content) if self.result else []


@dataclass
class Entry:
    message: Message
    position: int
    speaker: str
    is_marker: bool
    steps: list[Step]
    calls_left_out: int
    # All that the assistant says and does between two prompts goes under one heading.
    has_heading: bool = True
    day: str = ""
    time: str = ""
    # In the log: `replaced` by the compaction that is being followed, `compacted` or `removed`.
    fate: str = ""
    # For a summary: its compaction, and the first of the messages that it stands for.
    compaction: Compaction | None = None
    replaced_seq: int | None = None
    # The forks that part from the transcript after this entry.
    forks: list[ForkPoint] = field(default_factory=list)


def show(
    db: sessiondb.Client, session: Session, relatives: list[Session], query: Query
) -> dict[str, Any]:
    window, found = read_window(db, session, query), query.number("at")
    landmarks = Landmarks(db, session, relatives, query)
    entries = _lay_out(window, landmarks, session.labels.get("cwd", ""), found)
    if window.view == "log":
        _tell_fates(entries, landmarks, no_longer_live(db, session.id, window.messages))
        if found and landmarks.followed and landmarks.replaced_by(found) is landmarks.followed:
            found = None  # The whole run is marked, not its first message.
    _add_headings(entries)
    texts = (text for each in window.messages if each.seq == found for text in texts_of(each))
    return {
        "window": window,
        "entries": entries,
        "landmarks": landmarks,
        "images": images_by_seq(window.messages),
        "found": found,
        "marks": Marks.among(query.text("mark"), texts),
    }


def steps_of(message: Message, folder: str = "", most: int | None = None) -> list[Step]:
    """Paths under `folder` are shown without it in a tool's line, so that their ends fit."""
    if message.role == "tool":
        own_call = ToolCall(name=message.tool_name, arguments=message.tool_args)
        return [_step(own_call, folder, message)]
    return [_step(call, folder) for call in message.tool_calls[:most]]


def texts_of(message: Message) -> Iterator[str]:
    """As the page shows them."""
    yield message.metadata.get("thinking", "")
    if message.role != "tool":
        yield message.content
    for step in steps_of(message):
        yield step.name
        for name_and_value in (*step.arguments, *step.output):
            yield from name_and_value


def _lay_out(window: Window, landmarks: Landmarks, folder: str, found: int | None) -> list[Entry]:
    entries: list[Entry] = []
    unanswered: dict[str, Step] = {}
    last_kept_seq = 0

    def add(message: Message, position: int) -> None:
        steps = steps_of(message, folder, None if message.seq == found else _MOST_CALLS)
        unanswered.update(zip((call.id for call in message.tool_calls), steps, strict=False))
        compaction = landmarks.written_by(message.seq)
        is_marker = bool(compaction or message.kind != types.MESSAGE_KIND_ORDINARY) and not steps
        left_out = max(0, len(message.tool_calls) - len(steps))
        entry = Entry(message, position, speaker_of(message), is_marker, steps, left_out)
        if compaction and (message.kind == types.MESSAGE_KIND_SUMMARY or compaction.is_in_log):
            entry.compaction = compaction
            # Of several summaries, each stands for what followed the message before it.
            own = first_replaced(compaction, last_kept_seq) if message.in_place else None
            entry.replaced_seq = own or first_replaced(compaction, 0)
        entries.append(entry)

    for position, message in enumerate(window.messages, window.start):
        forks = landmarks.forks_by_message.get(message.id, [])
        if message.role == "tool" and (step := unanswered.pop(message.tool_call_id, None)):
            step.result = message
        elif _shows_something(message) or message.seq == found or forks:
            add(message, position)
        if forks:
            entries[-1].forks += forks
        if window.view == "log":
            for summary in landmarks.summaries_after(message.seq):
                add(summary, position)
        if message.kind == types.MESSAGE_KIND_ORDINARY:
            last_kept_seq = message.seq
    return entries


def _shows_something(message: Message) -> bool:
    """Reasoning that its provider encrypted does not."""
    said = message.content.strip() or message.tool_calls or message.metadata.get("thinking")
    return bool(said) or message.role != "assistant"


def _tell_fates(entries: list[Entry], landmarks: Landmarks, not_live: set[int]) -> None:
    for entry in entries:
        if compaction := landmarks.replaced_by(entry.message.seq):
            entry.fate = "replaced" if compaction is landmarks.followed else "compacted"
        elif entry.message.seq in not_live and not entry.message.log_only:
            entry.fate = "removed"


def _add_headings(entries: list[Entry]) -> None:
    last, last_day = None, ""
    for entry in entries:
        day, _, entry.time = local_time(entry.message.timestamp).partition(" ")
        if not entry.is_marker and day != last_day:
            entry.day = last_day = day
        goes_on = last and (last.speaker, last.fate) == (entry.speaker, entry.fate)
        entry.has_heading = entry.speaker != "assistant" or not goes_on or bool(entry.day)
        last = None if entry.forks else entry


def _step(call: ToolCall, folder: str, result: Message | None = None) -> Step:
    brief = list(tool_arguments(call, brief=True).values())[:_MOST_ARGUMENTS_IN_A_GIST]
    # Switches and bare numbers say little without their names, and a file's text crowds its path.
    values = [value for value in brief if value.strip() not in ("", "true", "false")]
    values = values[:1] + [each for each in values[1:] if each != folder]
    telling = values[:1] + [each for each in values[1:] if not (each.isdigit() or "\n" in each)]
    gist = " · ".join(" ".join(value[: 2 * _GIST_LENGTH].split()) for value in telling)
    if folder := folder.rstrip("/"):
        gist = gist.replace(f"{folder}/", "")
    return Step(call.name or "tool", gist[:_GIST_LENGTH], argument_fields(call.arguments), result)
