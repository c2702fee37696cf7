"""Messages, laid out for reading."""

import textwrap
from collections.abc import Iterator

import click

from sessiondb.types import Message, ToolCall

from ...presentation.messages import speaker_of, tool_arguments
from ...presentation.safe_text import safe, safe_line
from ...presentation.wording import counted, local_time
from .terminal import bold, cell_width, dim, fit, say, terminal_width

_FOLDED_LINES = 4
_WIDTH_WITHOUT_TERMINAL = 120
_MIN_WIDTH = 40
_MAX_PROSE_WIDTH = 100
_INDENT = "  "
_GUTTER = "    │ "
_COLOURS = {"user": "green", "assistant": "blue", "system": "magenta"}


class TranscriptPrinter:
    """All that the assistant says and does between two prompts goes under one heading."""

    def __init__(self, full: bool, folder: str = "") -> None:
        """Paths under `folder` are shown without it in a tool's line, so that their ends fit."""
        self._folder = folder.rstrip("/")
        self.has_folded = False
        self._full = full
        columns = terminal_width()
        self._wraps = columns is not None
        self._width = max(columns or _WIDTH_WITHOUT_TERMINAL, _MIN_WIDTH)
        self._speaker = ""
        self._day = ""
        self._unanswered: dict[str, ToolCall] = {}
        self._call_on_last_line: str | None = None

    def print(self, message: Message) -> None:
        speaker = speaker_of(message)
        if message.role == "tool":
            follows_call = self._call_on_last_line == message.tool_call_id
            lines = list(self._result(message, follows_call))
        else:
            follows_call = self._call_on_last_line is not None and not _has_words(message)
            lines = list(self._turn(message))
        if not lines:
            return
        if speaker != "assistant" or speaker != self._speaker:
            say("\n" + self._heading(speaker, message))
        elif not follows_call:
            say()
        say("\n".join(lines))
        self._speaker = speaker
        self._call_on_last_line = message.tool_calls[-1].id if message.tool_calls else None

    def _heading(self, speaker: str, message: Message) -> str:
        if not message.HasField("timestamp"):  # Made up for a context, and not stored.
            return bold(speaker, _COLOURS.get(speaker, "yellow"))
        day, _, time = local_time(message.timestamp).partition(" ")
        when, self._day = (time if day == self._day else f"{day} {time}"), day
        return f"{bold(speaker, _COLOURS.get(speaker, 'yellow'))}  {dim(when)}"

    def _turn(self, message: Message) -> Iterator[str]:
        if thinking := message.metadata.get("thinking", "").strip():
            yield _INDENT + dim("thinking")
            yield from self._folded(thinking)
        if "injected" in message.metadata:
            yield from self._folded(message.content)
        elif message.content.strip():
            yield from self._prose(message.content)
        elif not (thinking or message.tool_calls or message.role == "assistant"):
            size = counted(len(message.payload), "byte")
            yield _INDENT + dim(f"(no text; a payload of {size})" if message.payload else "(empty)")
        for call in message.tool_calls:
            self._unanswered[call.id] = call
            yield from self._call(call)

    def _call(self, call: ToolCall) -> Iterator[str]:
        if not self._full:
            yield self._tool_line("→", call)
            return
        yield self._tool_line("→", ToolCall(name=call.name))
        for name, value in tool_arguments(call).items():
            first, *rest = safe(f"{name}: {value}" if name else value).split("\n")
            yield _INDENT * 2 + first
            yield from (_INDENT * 3 + line for line in rest)

    def _result(self, message: Message, follows_call: bool) -> Iterator[str]:
        call = self._unanswered.pop(message.tool_call_id, None)
        if call is None and message.tool_args:
            yield from self._call(ToolCall(name=message.tool_name, arguments=message.tool_args))
        elif not follows_call:
            yield self._tool_line("←", call or ToolCall(name=message.tool_name))
        if subagent := message.metadata.get("subagent"):
            yield _INDENT * 2 + dim("subagent ") + safe_line(subagent)
        if message.tool_is_error:
            yield _INDENT * 2 + bold("failed", "red")
        yield from self._folded(message.content if message.content.strip() else "(no output)")

    def _tool_line(self, arrow: str, call: ToolCall) -> str:
        label = f"{arrow} {safe_line(call.name) or 'tool'}"
        arguments = tool_arguments(call, brief=True)
        is_alone = len(arguments) == 1
        # Switches say the least, so they are the first to be cut.
        ordered = sorted(arguments.items(), key=lambda item: item[1] in ("true", "false"))
        gist = "  ".join(value if is_alone else f"{name}={value}" for name, value in ordered)
        if self._folder:
            gist = gist.replace(f"{self._folder}/", "")
        room = self._width - cell_width(f"{_INDENT}{label}  ")
        shown = self._cut(safe_line(gist), max(room, 10))
        return f"{_INDENT}{click.style(label, fg='cyan')}  {shown}".rstrip()

    def _prose(self, text: str) -> Iterator[str]:
        width = min(self._width, _MAX_PROSE_WIDTH) - len(_INDENT)
        for line in safe(text).strip("\n").split("\n"):
            pieces = [line]
            if self._wraps and len(line) > width:
                hanging = " " * min(len(line) - len(line.lstrip(" -*")), width // 2)
                pieces = textwrap.wrap(
                    line,
                    width,
                    subsequent_indent=hanging,
                    break_long_words=False,
                    break_on_hyphens=False,
                )
            yield from ((_INDENT + piece).rstrip() for piece in pieces)

    def _folded(self, text: str) -> Iterator[str]:
        lines = safe(text).strip("\n").rstrip().split("\n")
        # A note about one more line would take as much room as the line.
        folds = not self._full and len(lines) > _FOLDED_LINES + 1
        for line in lines[:_FOLDED_LINES] if folds else lines:
            shown = (
                line if self._full else self._cut(line.expandtabs(4), self._width - len(_GUTTER))
            )
            yield dim((_GUTTER + shown).rstrip())
        if folds:
            self.has_folded = True
            yield dim(f"{_GUTTER}… {counted(len(lines) - _FOLDED_LINES, 'more line')}")

    def _cut(self, line: str, width: int) -> str:
        fitted = fit(line, width)
        self.has_folded |= fitted != line
        return fitted


def _has_words(message: Message) -> bool:
    return bool(message.content.strip() or message.metadata.get("thinking"))
