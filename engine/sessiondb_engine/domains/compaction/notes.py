"""What the strategies see in a message: signals, importance, files and key facts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from sessiondb_engine import limits
from sessiondb_engine.core.long_work import while_wanted
from sessiondb_engine.core.text import fold, trim
from sessiondb_engine.core.validation import invalid
from sessiondb_proto.v1.compaction_pb2 import CompactionSignals
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY, Message

from ..transcripts import estimate as tokens
from ..transcripts.messages import is_tool_result, require_importance, role_of
from ..transcripts.pairing import names_called
from ..transcripts.prompts import is_typed_request

FILE_FACT = "Modified: "

_ERROR = ("error", "failed", "panic", "fatal", "exception")
_DECISION = (
    "decided",
    "let's use",
    "we'll go with",
    "will use",
    "the approach",
    "instead of",
    "chosen",
)
_CONVENTION = ("convention", "always use", "standard is", "naming pattern", "style guide")
_CODE = ("```", "func ", "def ", "class ", "import ")
_EXTENSIONS = (
    *(".go", ".py", ".js", ".ts", ".rs", ".c", ".h"),
    *(".java", ".rb", ".yaml", ".yml", ".json", ".toml"),
)
_AROUND_A_WORD = "\"'(),;:`"
_MAX_FACT_LENGTH = 100
_MOST_ERROR_LINES = 20
_FEWEST_RECENT = 5
# Longer words are data, and longer arguments are a file's content, not its name or a command.
_MAX_PATH_LENGTH = 500
_MAX_ARGUMENT_LENGTH = 1_000


@dataclass(frozen=True, slots=True)
class Note:
    tokens: int
    importance: float
    calls: list[str]
    files: list[str]
    facts: list[str]
    # The error lines of a tool result after the first, which is among the facts.
    more_errors: list[str]
    has_error: bool
    has_code: bool


def require_patterns(patterns: Sequence[str], field: str) -> Sequence[str]:
    limits.require_within(len(patterns), limits.MAX_PATTERNS, field, "entries", "Use fewer.")
    if "" in patterns:
        raise invalid(field, "has an empty entry, which would match everything. Remove it.")
    return patterns


def take_notes(messages: Sequence[Message], signals: CompactionSignals) -> list[Note]:
    def words(name: str, default: Sequence[str]) -> list[str]:
        given = require_patterns(getattr(signals, name), f"signals.{name}") or default
        return list(given if name == "code" else map(fold, given))

    errors, decisions = words("error", _ERROR), words("decision", _DECISION)
    conventions, code = words("convention", _CONVENTION), words("code", _CODE)
    recent = len(messages) - max(_FEWEST_RECENT, len(messages) // 5)

    def note(position: int, message: Message) -> Note:
        content, calls = message.content, names_called(message)
        folded = fold(content)
        error, *more_errors = _lines_with(errors, content, folded, _MOST_ERROR_LINES) or [""]
        decision, convention = (
            "".join(_lines_with(each, content, folded, 1)) for each in (decisions, conventions)
        )
        has_code = any(word in content for word in code)
        if message.kind == MESSAGE_KIND_SUMMARY and message.in_place:
            files, facts = _named_by_summary(content)
        else:
            files = list(dict.fromkeys(f for text in _texts(message) for f in _files_in(text)))
            facts = [
                *([f"Decision: {decision}"] if decision else ()),
                *(FILE_FACT + file for file in files),
                *([f"Error: {error}"] if error else ()),
                *([f"Convention: {convention}"] if convention else ()),
            ]
        role, is_result = role_of(message), is_tool_result(message)
        scores = (
            ((position == 0 and is_typed_request(message)) or position >= recent, 1.0),
            (is_result and bool(error), 0.9),
            (bool(decision), 0.8),
            (has_code, 0.7),
            (role in ("user", "assistant") and not calls, 0.4),
            (is_result, 0.3),
        )
        importance = next((score for applies, score in scores if applies), 0.5)
        if message.HasField("importance"):
            require_importance(message, f"messages[{position}].importance")
            importance = message.importance
        cost = tokens.cost(message, f"messages[{position}]")
        extra = [f"Error: {line}" for line in more_errors if is_result]
        return Note(cost, importance, calls, files, facts, extra, bool(error), has_code)

    return [note(position, message) for position, message in enumerate(while_wanted(messages))]


def _named_by_summary(content: str) -> tuple[list[str], list[str]]:
    """Its files and facts as they stand. Read as prose, it would yield one fact of each sort."""
    lines = content.split("\n")
    listings = (line for line in lines if line.startswith("Files"))
    files = [file for line in listings for file in _files_in(line)]
    facts = [line.removeprefix("- ") for line in lines if line.startswith("- ")]
    return files, list(dict.fromkeys([*facts, *(FILE_FACT + file for file in files)]))


def _lines_with(words: list[str], content: str, folded: str, at_most: int) -> list[str]:
    if not any(word in folded for word in words):
        return []
    # Folding keeps every newline, and adds none.
    pairs = zip(content.split("\n"), folded.split("\n"), strict=True)
    lines = (trim(line) for line, plain in pairs if any(word in plain for word in words))
    return [
        line if len(line) <= _MAX_FACT_LENGTH else f"{line[:_MAX_FACT_LENGTH]}..."
        for line in islice(lines, at_most)
    ]


def _texts(message: Message) -> Iterator[str]:
    """The content and, since that is where agents name their files, the arguments of its calls."""
    yield message.content
    for arguments in (message.tool_args, *(call.arguments for call in message.tool_calls)):
        try:
            parsed = json.loads(arguments or "[]")
        except (ValueError, RecursionError):
            parsed = arguments
        pending = [parsed]
        for value in pending:
            if isinstance(value, dict | list):
                pending += value.values() if isinstance(value, dict) else value
            elif isinstance(value, str) and len(value) <= _MAX_ARGUMENT_LENGTH:
                yield value


def _files_in(text: str) -> Iterator[str]:
    for raw in text.split():
        if "." not in raw or "://" in raw or len(raw) > _MAX_PATH_LENGTH:
            continue
        word = raw.lstrip(_AROUND_A_WORD).rstrip(_AROUND_A_WORD + ".!?")
        if ("/" in word and "." in word) or (
            word.endswith(_EXTENSIONS) and word not in _EXTENSIONS
        ):
            yield word
