"""One import: finds the files, gives each to its format, and stores what comes out."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path

from sessiondb import Client
from sessiondb._formats.files.source import Source
from sessiondb._formats.files.sqlite import is_sqlite
from sessiondb._formats.problems import Problem, unreadable
from sessiondb._formats.tars.index import IndexEntry, in_import_order, read_index
from sessiondb._formats.tars.layout import SessionsFolder
from sessiondb._pricing import Pricer, Prices

from .discovery import File, find_files
from .intake import Intake
from .report import Listener, Report
from .sqlite.files import import_sqlite
from .survey import Job, Surveyor, cut_short
from .tars.session_import import SessionImport


def import_paths(
    db: Client,
    paths: Iterable[str | PathLike[str]],
    listener: Listener | None = None,
    *,
    prices: Prices = None,
    tars_original_path: str = "",
) -> Report:
    """Imports files and folders. Running it again adds only what is new.

    A problem with a file goes to the listener, and the import carries on. A problem with the store
    is raised; what was committed by then stays. So is an unreadable TARS index, before any write.
    `prices` are as for `connect`, and come before the client's own.
    `tars_original_path` is where TARS had its workspace, from which it derives missing message ids.
    """
    run = _Run(db, listener or Listener(), Pricer(prices))
    return run.import_all(map(Path, paths), tars_original_path)


class _Run:
    def __init__(self, db: Client, listener: Listener, pricer: Pricer) -> None:
        self._db = db
        self._listener = listener
        self._pricer = pricer
        self._surveyor = Surveyor(db)
        self._report = Report()
        self._done_bytes = 0
        self._total_bytes = 0

    def import_all(self, paths: Iterable[Path], tars_original_path: str) -> Report:
        jobs, tars_entries, databases = [], [], []
        for outcome in self._survey_all(paths):
            if isinstance(outcome, Problem):
                self._tell(outcome)
            elif isinstance(outcome, IndexEntry):
                tars_entries.append(outcome)
            elif isinstance(outcome, File):
                databases.append(outcome)
            else:
                jobs.append(outcome)
        self._total_bytes = sum(job.size_bytes for job in jobs) + sum(map(_size, tars_entries))
        for entry in in_import_order(tars_entries):
            SessionImport(self._db, entry, self._report, self._tell).run(tars_original_path)
            self._done_bytes += _size(entry)
            self._listener.on_progress(self._done_bytes, self._total_bytes)
        for job in sorted(jobs, key=lambda job: job.goes_last):
            self._import(job)
            self._done_bytes += job.size_bytes
        for database in databases:
            import_sqlite(self._db, database, self._report, self._tell)
        return self._report

    def _survey_all(self, paths: Iterable[Path]) -> Iterator[Job | IndexEntry | File | Problem]:
        for found in find_files(paths):
            if isinstance(found, SessionsFolder):
                self._report.files += found.index.is_file()
                yield from read_index(found)
            elif not isinstance(found, File) or is_sqlite(found.path):
                yield found
            elif outcome := self._surveyor.survey(found):
                yield outcome

    def _import(self, job: Job) -> None:
        intake = Intake(self._db, job.path, self._pricer, self._report, self._tell)
        try:
            with Source(job.path) as source:
                for finding in job.format.read(source):
                    intake.take(finding)
                    done_bytes = self._done_bytes + min(source.bytes_read, job.size_bytes)
                    self._listener.on_progress(done_bytes, self._total_bytes)
                if source.fault:
                    self._tell(cut_short(source))
            self._report.files += 1
        except OSError as error:
            self._tell(unreadable(job.path, error))
        intake.flush()

    def _tell(self, problem: Problem) -> None:
        self._report.problems[problem.kind] += 1
        self._listener.on_problem(problem)


def _size(entry: IndexEntry) -> int:
    with suppress(OSError):
        return entry.folder.transcript(entry.session.id).stat().st_size
    return 0
