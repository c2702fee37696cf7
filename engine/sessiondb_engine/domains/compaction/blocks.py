"""A run of messages, and the standard and brief summaries that can stand for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from sessiondb_proto.v1.compaction_pb2 import CompactedBlock

from ..transcripts import estimate as tokens
from .notes import Note

_BRIEF_FILES = 5
_BRIEF_FACTS = 3
_MOST_CALLS_IN_DISCUSSION = 3


def describe(notes: Sequence[Note]) -> CompactedBlock:
    if not notes:
        return CompactedBlock()
    calls = Counter(name for note in notes for name in note.calls)
    facts = _distinct(fact for note in notes for fact in note.facts)
    if calls and any(note.has_error for note in notes):
        label = "debugging"
    elif calls.total() > _MOST_CALLS_IN_DISCUSSION:
        label = "tool executions"
    else:
        label = "code discussion" if any(note.has_code for note in notes) else "planning"
    return CompactedBlock(
        summary=label,
        original_count=len(notes),
        key_facts=facts,
        files_discussed=_distinct(file for note in notes for file in note.files),
        tool_call_summary=", ".join(f"{name}({count})" for name, count in sorted(calls.items())),
        tokens_saved=sum(note.tokens for note in notes) - sum(map(tokens.of_text, [label, *facts])),
    )


def standard_text(count: int, calls: int, files: Sequence[str], facts: Sequence[str]) -> str:
    return (
        f"[Summary: {count} messages compressed]\n"
        + f"Tool calls: {calls}\n" * bool(calls)
        + f"Files: {', '.join(files)}\n" * bool(files)
        + "Key facts:\n" * bool(facts)
        + "".join(f"- {fact}\n" for fact in facts)
    )


def _brief_text(count: int, files: Sequence[str], facts: Sequence[str]) -> str:
    return (
        f"[Compressed: {count} messages into brief summary]\n"
        + f"Files touched: {', '.join(files)}\n" * bool(files)
        + "".join(f"- {fact}\n" for fact in facts)
    )


class _Items:
    """Distinct texts: the first few in order, and the weight of them all."""

    def __init__(self, texts: Iterable[str], few: int) -> None:
        distinct = _distinct(texts)
        self._few = few
        self.first = distinct[:few]
        self.all = set(distinct)
        self.weight = sum(map(tokens.weigh, distinct))

    def extend(self, later: Self) -> None:
        self.first = _distinct(self.first + later.first)[: self._few]
        if len(self.all) < len(later.all):  # Adding the smaller set to the larger keeps this fast.
            self.all, later.all = later.all, self.all
            self.weight = later.weight
        self.weight += sum(map(tokens.weigh, later.all - self.all))
        self.all |= later.all

    def stand_ins(self, separator: str) -> tuple[list[str], int]:
        """A list to render in their place, and the weight that it then lacks."""
        return ([""], self.weight + len(separator) * (len(self.all) - 1)) if self.all else ([], 0)


class Run:
    """The messages from `start` up to `stop`. It knows what its summary costs without writing it,
    because fitting a budget joins runs thousands of times.
    """

    def __init__(
        self, notes: Sequence[Note], start: int, stop: int, is_brief: bool = False
    ) -> None:
        self.start, self.stop, self.is_brief = start, stop, is_brief
        self.is_deleted = False
        mine = notes[start:stop]
        self.original_tokens = sum(note.tokens for note in mine)
        self.calls = sum(len(note.calls) for note in mine)
        self._files = _Items((file for note in mine for file in note.files), _BRIEF_FILES)
        self._facts = _Items((fact for note in mine for fact in note.facts), _BRIEF_FACTS)

    @property
    def brief_files(self) -> list[str]:
        """What its brief form names. Add to the list, and to the next, to make that longer."""
        return self._files.first

    @property
    def brief_facts(self) -> list[str]:
        return self._facts.first

    def extend(self, later: Self) -> None:
        """Takes in the run that follows it, which is of no use afterwards."""
        self.stop = later.stop
        self.is_brief |= later.is_brief
        self.original_tokens += later.original_tokens
        self.calls += later.calls
        self._files.extend(later._files)
        self._facts.extend(later._facts)

    def cost(self) -> int:
        if self.is_deleted:
            return 0
        return self.brief_cost() if self.is_brief else self.standard_cost()

    def brief_text(self) -> str:
        return _brief_text(self.stop - self.start, self.brief_files, self.brief_facts)

    def brief_cost(self) -> int:
        return tokens.of_text(self.brief_text())

    def standard_cost(self) -> int:
        files, files_weight = self._files.stand_ins(", ")
        facts, facts_weight = self._facts.stand_ins("- \n")
        frame = standard_text(self.stop - self.start, self.calls, files, facts)
        return tokens.of_weight(tokens.weigh(frame) + files_weight + facts_weight)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
