"""One import: finds the files, gives each to its format, and stores what comes out."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from sessiondb import Client

from .files import find_files, skipped, unreadable
from .findings import Damage, UnknownType
from .formats import FORMATS
from .formats.base import Format
from .formats.unsupported import known_but_unread, why_unrecognised
from .report import Listener, Problem, ProblemKind, Report
from .source import Source
from .writer import Writer


class _Job(NamedTuple):
    path: Path
    size_bytes: int
    format: Format
    goes_last: bool


def import_paths(
    db: Client, paths: Iterable[str | PathLike[str]], listener: Listener | None = None
) -> Report:
    """Imports files and folders. Running it again adds only what is new.

    A problem with a file goes to the listener, and the import carries on. A problem with the store
    is raised; what was committed by then stays.
    """
    return _Run(db, listener or Listener()).import_all(map(Path, paths))


class _Run:
    def __init__(self, db: Client, listener: Listener) -> None:
        self._db = db
        self._listener = listener
        self._formats = [format_type(db) for format_type in FORMATS]
        self._report = Report()
        self._done_bytes = 0
        self._total_bytes = 0

    def import_all(self, paths: Iterable[Path]) -> Report:
        jobs = []
        for found in find_files(paths):
            outcome = self._survey(found) if isinstance(found, Path) else found
            if isinstance(outcome, Problem):
                self._tell(outcome)
            elif outcome:
                jobs.append(outcome)
        self._total_bytes = sum(job.size_bytes for job in jobs)
        for job in sorted(jobs, key=lambda job: job.goes_last):
            self._import(job)
            self._done_bytes += job.size_bytes
        return self._report

    def _survey(self, path: Path) -> _Job | Problem | None:
        """None for a file that has nothing to import and nothing wrong with it."""
        try:
            with Source(path) as source:
                head = source.head()
                if not head.text or any(each.is_companion(path) for each in self._formats):
                    return None
                if reason := known_but_unread(head):
                    return skipped(path, reason)
                for each in self._formats:
                    if each.recognises(head, source):
                        each.survey(source)
                        return _Job(path, path.stat().st_size, each, each.goes_last(head))
                return skipped(path, why_unrecognised(head, source))
        except OSError as error:
            return unreadable(path, error)

    def _import(self, job: _Job) -> None:
        def tell_damage(damage: Damage) -> None:
            self._tell(Problem(ProblemKind.DAMAGED, job.path, damage.line, damage.message))

        writer = Writer(self._db, self._report, tell_damage)
        try:
            with Source(job.path) as source:
                for finding in job.format.read(source):
                    if isinstance(finding, Damage):
                        tell_damage(finding)
                    elif isinstance(finding, UnknownType):
                        self._report.unknown_types[finding.name] += 1
                    else:
                        writer.add(finding)
                    done_bytes = self._done_bytes + min(source.bytes_read, job.size_bytes)
                    self._listener.on_progress(done_bytes, self._total_bytes)
            self._report.files += 1
        except OSError as error:
            self._tell(unreadable(job.path, error))
        writer.flush()

    def _tell(self, problem: Problem) -> None:
        self._report.problems[problem.kind] += 1
        self._listener.on_problem(problem)
