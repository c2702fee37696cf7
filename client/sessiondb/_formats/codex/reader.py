"""Codex's rollouts. A thread may begin in its parent's file, and go on in several of its own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from sessiondb import Client
from sessiondb_engine.providers.json_values import object_at, text_at

from ..base import LineFormat, LineReader
from ..files.json_lines import Record
from ..files.source import Head, Source
from ..findings import Damage, Entry, Finding, ModelCall, Original, Rewind, Title, TitleRank, Turn
from .calls import total_in
from .header import Header, is_old_header, ordinal_of, read_header
from .home import INDEX_NAME, Home, follows_a_revert, header_of, home_of, records_of, thread_id_of
from .rollout import NAME, WRAPPERS, Rollout

_INHERITED = (Entry, Rewind, Title)


class Codex(LineFormat):
    toolchain = NAME

    def __init__(self, db: Client) -> None:
        super().__init__(db)
        self._homes: dict[Path, Home] = {}
        # The rollouts of this import, wherever they lie.
        self._surveyed: dict[str, Path] = {}

    def recognises(self, head: Head, source: Source) -> bool:
        return head.is_json_lines and any(map(_is_telltale, head.objects))

    def survey(self, source: Source) -> None:
        header = read_header(source.head())
        if not follows_a_revert(source.path):
            self._surveyed.setdefault(header.id, source.path)
        self.lineage.add(source.path, header.id, header.forked_from, header.spawned_by)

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
        rollout = Rollout(header, self._root_of(head.path, header))
        files = self._files_up_to(head.path, header)
        if lost := [
            h.base_id for _, h in files[1:] if h.base_id and not self._find(head.path, h.base_id)
        ]:
            return _calls_only(rollout, lost[0])
        history = self._history(rollout, files)
        parent_id = "" if header.base_id else header.forked_from or header.spawned_by
        if parent := parent_id and self._find(head.path, parent_id):
            size_bytes = parent.stat().st_size
            rollout.calls.recorded_turns.update(_recorded_turns_in(parent, size_bytes))
            if header.own_start:
                rollout.parent_totals = _totals_in(parent, size_bytes)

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

    def _files_up_to(self, path: Path, header: Header) -> list[tuple[Path, Header]]:
        """Those of the thread, oldest first. Each revert begins one."""
        earlier = self._home(path).earlier_files(path) if follows_a_revert(path) else []
        if not earlier and header.base_id == header.id and (first := self._find(path, header.id)):
            earlier = [first] if first != path else []
        return [*((each, header_of(each)) for each in earlier), (path, header)]

    def _history(self, rollout: Rollout, files: list[tuple[Path, Header]]) -> Iterator[Finding]:
        """What the thread held before the last file's first line."""
        yield from self._inherited(rollout, files[-1][0], files[0][1], frozenset())
        for (file, _), (_, following) in pairwise(files):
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
            yield _not_found(header.base_id)
            return
        yield from self._inherited(rollout, base, header_of(base), passed | {path})
        records = takewhile(lambda r: ordinal_of(r.value) < header.base_end, records_of(base))
        yield from _again(rollout, records, _INHERITED)

    def _find(self, beside: Path, rollout_id: str) -> Path | None:
        surveyed = self._surveyed.get(rollout_id)
        return surveyed if surveyed and surveyed.exists() else self._home(beside).find(rollout_id)

    def _home(self, path: Path) -> Home:
        folder = home_of(path)
        return self._homes.get(folder) or self._homes.setdefault(folder, Home(folder))

    def _root_of(self, path: Path, header: Header) -> str:
        """An ancestor's file need not be part of this import."""
        ancestor, passed = header, {header.id}
        while ancestor.forked_from not in ("", *passed) and (
            file := self._find(path, ancestor.forked_from)
        ):
            passed.add(ancestor.forked_from)
            ancestor = header_of(file)
            self.lineage.add(file, ancestor.id, ancestor.forked_from, ancestor.spawned_by)
        return self.lineage.root_above(header.forked_from)


def _not_found(rollout_id: str) -> Damage:
    problem = f"its earlier turns are in the rollout {rollout_id}, which was not found."
    return Damage(1, f"{problem} Put that file beside it and import again.")


def _calls_only(rollout: Rollout, lost_id: str) -> LineReader:
    """Its messages wait, as the lost ones could not be put before them later."""
    damage = iter([_not_found(lost_id)])

    def read(record: Record) -> Iterator[Finding]:
        yield from damage
        yield from (each for each in rollout.read(record) if isinstance(each, ModelCall))

    return read


@lru_cache(maxsize=4)  # A parent may have many subagents.
def _recorded_turns_in(path: Path, size_bytes: int) -> set[str]:
    records = records_of(path, containing='"token_usage_record"')
    return {text_at(record.value, "payload", "turn_id") for record in records} - {""}


@lru_cache(maxsize=4)
def _totals_in(path: Path, size_bytes: int) -> frozenset[str]:
    records = records_of(path, containing='"token_count"')
    return frozenset(total_in(object_at(record.value, "payload", "info")) for record in records)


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
