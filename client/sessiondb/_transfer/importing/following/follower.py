"""Looks for files that have changed, and imports what is new in them."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

from sessiondb import Client, NotFound
from sessiondb._formats.base import LineFormat, LineReader
from sessiondb._formats.files.json_lines import read_objects
from sessiondb._formats.files.source import Source
from sessiondb._formats.findings import Damage
from sessiondb._formats.problems import Problem, skipped, unreadable
from sessiondb._formats.tars.layout import SessionsFolder
from sessiondb._pricing import Pricer, Prices

from ..discovery import File, find_files
from ..intake import Intake
from ..report import Listener, Report
from ..survey import Job, Surveyor, cut_short
from .agents import Agent, Cast, report_live_state
from .tail import Tail

T = TypeVar("T")

# A file that has been quiet for this long gives up its memory, and is read anew if it changes.
RECENT_SECONDS = 1_800

# Searching a large tree is what costs when idle, so it gets one part in this many of the time.
_SEARCH_SHARE = 100
_TARS_ADVICE = "TARS sessions are imported once, and cannot be followed. Import without --follow."


class _Stamp(NamedTuple):
    inode: int
    size_bytes: int
    modified_ns: int

    @property
    def age_seconds(self) -> float:
        return time.time() - self.modified_ns / 1e9


@dataclass
class _Reading:
    """Where the reading of a growing file has got to."""

    tail: Tail
    read: LineReader
    intake: Intake
    toolchain: str
    cast: Cast = field(default_factory=Cast)
    # By `time.monotonic`.
    reported_at: float = 0

    @property
    def waiting_agent(self) -> Agent | None:
        """A subagent that has answered is done, and waits for nobody."""
        agent = self.cast.latest
        return agent if agent and agent.is_waiting and not agent.draft.spawned_by else None


@dataclass
class _Watched:
    file: File
    # As it was when it was last read.
    stamp: _Stamp | None = None
    is_counted: bool = False
    # What a whole read found wrong. It is told only if the file then stays as it is.
    doubts: list[Problem] = field(default_factory=list)


class Follower:
    """Call `poll` every second or so. If it raises, the next call makes up for it."""

    def __init__(
        self,
        db: Client,
        paths: Iterable[str | PathLike[str]],
        listener: Listener | None = None,
        *,
        prices: Prices = None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> None:
        self.report = Report()
        self._db = db
        self._paths = [Path(path) for path in paths]
        self._listener = listener or Listener()
        self._pricer = Pricer(prices)
        self._should_stop = should_stop
        self._surveyor = Surveyor(db)
        self._watched: dict[Path, _Watched] = {}
        self._recent: set[Path] = set()
        self._readings: dict[Path, _Reading] = {}
        self._told: set[Problem] = set()
        self._next_search = self._next_sweep = 0.0

    def poll(self, search: bool = False) -> None:
        """Checks the files that changed lately, and all of them now and then or with `search`."""
        is_due = search or time.monotonic() >= self._next_search
        changed = self._search() if is_due else self._changed(sorted(self._recent))
        jobs = []
        for watched, stamp in self._until_stopped(changed):
            if self._continue(watched):
                self._finish(watched, stamp)
            else:
                jobs.append((watched, stamp, self._surveyor.survey(watched.file)))
        jobs.sort(key=lambda each: each[2].place() if isinstance(each[2], Job) else ())
        for watched, stamp, outcome in self._until_stopped(jobs):
            watched.doubts = [outcome] if isinstance(outcome, Problem) else []
            if isinstance(outcome, Job):
                self._begin(watched, outcome)
            self._finish(watched, stamp)
        self._keep_the_waiting_listed()
        self._sweep_if_due()

    def _search(self) -> list[tuple[_Watched, _Stamp]]:
        started = time.process_time()
        earlier, self._watched = self._watched, {}
        for found in find_files(path for path in self._paths if path.exists()):
            if isinstance(found, File):
                self._watched[found.path] = earlier.get(found.path) or _Watched(found)
            elif isinstance(found, SessionsFolder):
                self._tell(skipped(found.path, _TARS_ADVICE))
            elif found.path.is_symlink() or found.path.exists():
                self._tell(found)
        for path in earlier.keys() - self._watched.keys():
            self._set_aside(path)
        changed = self._changed(self._watched)
        self._next_search = time.monotonic() + (time.process_time() - started) * _SEARCH_SHARE
        return changed

    def _changed(self, paths: Iterable[Path]) -> list[tuple[_Watched, _Stamp]]:
        changed = []
        for path in paths:
            watched = self._watched[path]
            try:
                status = path.stat()
            except OSError:  # The next search says why, unless the file is simply gone.
                continue
            stamp = _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
            if stamp != watched.stamp:
                changed.append((watched, stamp))
                self._recent.add(path)
            elif path in self._recent:
                while watched.doubts:
                    self._tell(watched.doubts.pop(0))
                if stamp.age_seconds > RECENT_SECONDS:
                    self._set_aside(path)
        return changed

    def _continue(self, watched: _Watched) -> bool:
        """Reads on from the last time, unless the file or its sessions are not as they were."""
        # Taken out, so that a reading which fails half-way is not used again.
        reading = self._readings.pop(watched.file.path, None)
        if reading is None or reading.cast.latest is None:
            return False
        try:
            self._db.get_session(reading.cast.latest.draft.id)
            if not reading.tail.has_only_grown():
                return False
            self._read_on(watched.file.path, reading)
        except (NotFound, OSError):
            return False
        return True

    def _begin(self, watched: _Watched, job: Job) -> None:
        try:
            with Source(job.path) as source:
                if isinstance(job.format, LineFormat) and source.is_plain:
                    intake = Intake(self._db, job.path, self._pricer, self.report, self._tell)
                    read = job.format.line_reader(source.head())
                    self._read_on(
                        job.path, _Reading(Tail(job.path), read, intake, job.format.toolchain)
                    )
                else:
                    doubt = watched.doubts.append
                    intake = Intake(self._db, job.path, self._pricer, self.report, doubt)
                    for finding in self._until_stopped(job.format.read(source)):
                        if not (isinstance(finding, Damage) and finding.is_unfinished):
                            intake.take(finding)
                    intake.flush()
                    watched.doubts += [cut_short(source)] if source.fault else []
        except OSError as error:
            watched.doubts.append(unreadable(job.path, error))
        else:
            self.report.files += not watched.is_counted
            watched.is_counted = True

    def _read_on(self, path: Path, reading: _Reading) -> None:
        for finding in read_objects(self._until_stopped(reading.tail.new_lines()), reading.read):
            reading.intake.take(finding)
            reading.cast.see(finding)
        reading.intake.flush()
        self._readings[path] = reading

    def _finish(self, watched: _Watched, stamp: _Stamp) -> None:
        path = watched.file.path
        reading = self._readings.get(path)
        if stamp.age_seconds > RECENT_SECONDS:
            self._readings.pop(path, None)
        elif reading and reading.cast.latest and not self._should_stop():
            threshold_seconds = self._db.get_settings().stale_threshold_seconds
            if stamp.age_seconds <= (threshold_seconds or RECENT_SECONDS) or reading.waiting_agent:
                self._report(reading, reading.cast.latest)
        watched.stamp = stamp

    def _keep_the_waiting_listed(self) -> None:
        """An agent that waits for its user writes nothing, so the store would take it for dead."""
        waiting = [(r, agent) for r in self._readings.values() if (agent := r.waiting_agent)]
        threshold_seconds = self._db.get_settings().stale_threshold_seconds if waiting else 0
        for reading, agent in self._until_stopped(waiting if threshold_seconds else ()):
            with suppress(NotFound):
                state = self._db.get_live_state(agent.draft.id)
                is_due = time.monotonic() - reading.reported_at > threshold_seconds / 2
                was_ended = state.activity == "terminal" and not state.stale
                if state.stale or (is_due and not was_ended):
                    self._report(reading, agent)

    def _report(self, reading: _Reading, agent: Agent) -> None:
        report_live_state(self._db, reading.toolchain, agent, self._agents())
        reading.reported_at = time.monotonic()

    def _agents(self) -> dict[str, Agent]:
        casts = (reading.cast.agents for reading in self._readings.values())
        return {session_id: agent for cast in casts for session_id, agent in cast.items()}

    def _set_aside(self, path: Path) -> None:
        self._recent.discard(path)
        self._readings.pop(path, None)

    def _sweep_if_due(self) -> None:
        if time.monotonic() >= self._next_sweep:
            while self._db.sweep_live_states().more and not self._should_stop():
                pass
            self._next_sweep = time.monotonic() + self._db.get_settings().sweep_interval_seconds

    def _until_stopped(self, items: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: not self._should_stop(), items)

    def _tell(self, problem: Problem) -> None:
        """Once, however often its file is read."""
        if problem not in self._told:
            self._told.add(problem)
            self.report.problems[problem.kind] += 1
            self._listener.on_problem(problem)
