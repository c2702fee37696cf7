"""Codex's rollouts. A thread may begin in its parent's file, and go on in several of its own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from sessiondb import Client, NotFound
from sessiondb_engine.providers.json_values import text_at

from ..base import LineFormat, LineReader
from ..files.json_lines import Record
from ..files.source import Head, Source
from ..findings import Damage, Entry, Finding, ModelCall, Original, Rewind, Title, TitleRank, Turn
from .header import Header, is_old_header, ordinal_of, read_header
from .home import INDEX_NAME, Home, follows_a_revert, header_of, home_of, records_of, thread_id_of
from .rollout import NAME, WRAPPERS, Rollout

_INHERITED = (Entry, Rewind, Title)


class Codex(LineFormat):
    toolchain = NAME

    def __init__(self, db: Client) -> None:
        super().__init__(db)
        self._fork_parents: dict[str, str] = {}
        self._homes: dict[Path, Home] = {}
        # The rollouts of this import, wherever they lie.
        self._surveyed: dict[str, Path] = {}

    def recognises(self, head: Head, source: Source) -> bool:
        return head.is_json_lines and any(map(_is_telltale, head.objects))

    def survey(self, source: Source) -> None:
        header = read_header(source.head())
        if not follows_a_revert(source.path):
            self._surveyed.setdefault(header.id, source.path)
        if header.forked_from:
            self._fork_parents[header.id] = header.forked_from

    def goes_last(self, head: Head) -> bool:
        header = read_header(head)
        return bool(header.spawned_by or header.base_id)

    def is_companion(self, path: Path) -> bool:
        return path.name == INDEX_NAME

    def outside_facts(self, path: Path) -> str:
        thread_id = thread_id_of(path)
        return thread_id and self._home(path).name_of(thread_id).text

    def line_reader(self, head: Head) -> LineReader:
        header, home = read_header(head), self._home(head.path)
        rollout = Rollout(header, header.forked_from and self._root_of(header.forked_from))
        history = self._history(rollout, head.path, header)
        if not header.base_id and (parent_id := header.forked_from or header.spawned_by):
            rollout.calls.recorded_turns = self._recorded_turns(head.path, parent_id)

        def read(record: Record) -> Iterator[Finding]:
            yield from history  # It is used up at the first line.
            for finding in rollout.read(record):
                yield finding
                # These are rare enough to look at the index, and a follower then sees a rename.
                if isinstance(finding, Turn | Title) and (name := home.name_of(header.id)).text:
                    yield Title(
                        rollout.draft, record.line, name.text, TitleRank.CUSTOM, name.position
                    )

        return read

    def _history(self, rollout: Rollout, path: Path, header: Header) -> Iterator[Finding]:
        """What the thread held before this file's first line."""
        earlier = self._home(path).earlier_files(path) if follows_a_revert(path) else []
        if not earlier and header.base_id == header.id and (first := self._find(path, header.id)):
            earlier = [first] if first != path else []
        headers = [*map(header_of, earlier), header]
        yield from self._inherited(rollout, path, headers[0], frozenset())
        for file, following in zip(earlier, headers[1:], strict=True):
            yield from _again(rollout, records_of(file), (*_INHERITED, ModelCall, Original))
            yield from rollout.revert(following.base_end)

    def _inherited(
        self, rollout: Rollout, path: Path, header: Header, passed: frozenset[Path]
    ) -> Iterator[Finding]:
        """The turns that `history_base` points to. Their calls were billed to their own thread."""
        if not header.base_id:
            return
        base = self._find(path, header.base_id)
        if base is None or base == path or base in passed:
            rollout.draft.is_incomplete = True
            problem = f"its earlier turns are in the rollout {header.base_id}, which was not found."
            yield Damage(1, f"{problem} Put that file beside it and import again.")
            return
        yield from self._inherited(rollout, base, header_of(base), passed | {path})
        records = takewhile(lambda r: ordinal_of(r.value) < header.base_end, records_of(base))
        yield from _again(rollout, records, _INHERITED)

    def _recorded_turns(self, path: Path, thread_id: str) -> set[str]:
        parent = self._find(path, thread_id)
        return _recorded_turns_in(parent, parent.stat().st_size) if parent else set()

    def _find(self, beside: Path, rollout_id: str) -> Path | None:
        surveyed = self._surveyed.get(rollout_id)
        return surveyed if surveyed and surveyed.exists() else self._home(beside).find(rollout_id)

    def _home(self, path: Path) -> Home:
        folder = home_of(path)
        return self._homes.get(folder) or self._homes.setdefault(folder, Home(folder))

    def _root_of(self, session_id: str) -> str:
        passed = set()
        while session_id in self._fork_parents and session_id not in passed:
            passed.add(session_id)
            session_id = self._fork_parents[session_id]
        with suppress(NotFound):
            return self._db.get_session(session_id).root_session_id
        return session_id


@lru_cache(maxsize=4)  # A parent may have many subagents.
def _recorded_turns_in(path: Path, size_bytes: int) -> set[str]:
    records = records_of(path, containing='"token_usage_record"')
    return {text_at(record.value, "payload", "turn_id") for record in records} - {""}


def _again(rollout: Rollout, records: Iterator[Record], kinds: tuple[Any, ...]) -> Iterator[Any]:
    """Reads another file's lines. Their numbers would mislead, so they pass for the header."""
    for record in records:
        with suppress(RecursionError):
            findings = list(rollout.read(replace(record, line=1)))
            yield from (finding for finding in findings if isinstance(finding, kinds))
        if text_at(record.value, "payload", "type") == "token_count":
            rollout.calls.note_as_earlier()


def _is_telltale(line: dict[str, Any]) -> bool:
    is_header = "instructions" in line or line.keys() <= {"id", "timestamp", "git"}
    return (
        (line.get("type") in WRAPPERS and "payload" in line)
        or line.get("record_type") == "state"
        or (is_old_header(line) and is_header and not line.keys() & {"messages", "input"})
    )
