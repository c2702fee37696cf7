"""One import: finds the files, gives each to its format, and stores what comes out."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path

from sessiondb import Client
from sessiondb._formats.files.source import Source
from sessiondb._formats.files.sqlite import is_sqlite
from sessiondb._formats.findings import StatedTotal
from sessiondb._formats.problems import Problem, ProblemKind, unreadable
from sessiondb._formats.tars.index import IndexEntry, in_import_order, read_index
from sessiondb._formats.tars.layout import SessionsFolder
from sessiondb._pricing import Pricer, Prices

from .discovery import File, find_files
from .intake import Intake
from .report import Listener, Report
from .sqlite.files import import_sqlite
from .stamps import Stamps, state_of
from .survey import Job, Surveyor, cut_short
from .tars.session_import import SessionImport
from .totals import difference

_FINDINGS_PER_PROGRESS = 50
_LARGE_FILE_BYTES = 256 * 1024


def import_paths(
    db: Client,
    paths: Iterable[str | PathLike[str]],
    listener: Listener | None = None,
    *,
    prices: Prices = None,
    tars_original_path: str = "",
    reread: bool = False,
) -> Report:
    """Imports files and folders. Running it again adds only what is new.

    A problem with a file goes to the listener, and the import carries on. A problem with the store
    is raised; what was committed by then stays. So is an unreadable TARS index, before any write.
    `prices` are as for `connect`, and come before the client's own.
    `tars_original_path` is where TARS had its workspace, from which it derives missing message ids.
    With `reread`, files are read even if they have not changed since they were imported.
    """
    run = _Run(db, listener or Listener(), prices, reread)
    return run.import_all(map(Path, paths), tars_original_path)


class _Run:
    def __init__(self, db: Client, listener: Listener, prices: Prices, reread: bool) -> None:
        self._db = db
        self._listener = listener
        self._pricer = Pricer(prices)
        self._stamps = Stamps(db, prices)
        # The client's own prices may be other than they were.
        self._reread = reread or bool(db._pricer)
        self._states: dict[Path, str] = {}
        self._surveyor = Surveyor(db)
        self._report = Report()
        self._totals: list[tuple[Path, StatedTotal]] = []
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
        for job in sorted(jobs, key=Job.place):
            self._import(job)
            self._done_bytes += job.size_bytes
        self._stamps.save()
        for path, total in self._totals:  # Only now are their subagents in.
            if message := difference(self._db, total):
                self._tell(Problem(ProblemKind.NOTE, path, total.line, message))
        for database in databases:
            import_sqlite(self._db, database, self._report, self._tell)
        return self._report

    def _survey_all(self, paths: Iterable[Path]) -> Iterator[Job | IndexEntry | File | Problem]:
        unchanged = []
        for found in find_files(paths):
            if isinstance(found, SessionsFolder):
                self._report.files += found.index.is_file()
                yield from read_index(found)
            elif isinstance(found, File) and self._is_unchanged(found.path):
                unchanged.append(found)
            elif not isinstance(found, File) or is_sqlite(found.path):
                yield found
            elif outcome := self._surveyor.survey(found):
                yield outcome
        for found in unchanged:
            if not self._surveyor.has_news_of(found.path):
                self._report.files += 1
                self._report.unchanged_files += 1
            elif outcome := self._surveyor.survey(found):
                yield outcome

    def _is_unchanged(self, path: Path) -> bool:
        with suppress(OSError):
            self._states[path] = state = state_of(path, self._surveyor.outside_facts(path))
            return not self._reread and self._stamps.is_unchanged(path, state)
        return False

    def _import(self, job: Job) -> None:
        intake = Intake(self._db, job.path, self._pricer, self._report, self._tell)
        is_whole = False
        try:
            with Source(job.path) as source:
                for count, finding in enumerate(job.format.read(source)):
                    intake.take(finding)
                    if not count % _FINDINGS_PER_PROGRESS:
                        self._show_progress(min(source.bytes_read, job.size_bytes))
                self._show_progress(job.size_bytes)
                if source.fault:
                    self._tell(cut_short(source))
            is_whole = not source.fault
            self._report.files += 1
        except OSError as error:
            self._tell(unreadable(job.path, error))
        intake.flush()
        self._totals += ((job.path, total) for total in intake.totals.values())
        # An import that finds nothing new writes nothing, unless that saves much time later.
        is_worth_a_stamp = intake.has_written or self._pricer or job.size_bytes >= _LARGE_FILE_BYTES
        if is_whole and is_worth_a_stamp and intake.session_ids and job.path in self._states:
            self._stamps.add(job.path, self._states[job.path], intake.session_ids)

    def _show_progress(self, bytes_of_file: int) -> None:
        self._listener.on_progress(self._done_bytes + bytes_of_file, self._total_bytes)

    def _tell(self, problem: Problem) -> None:
        self._report.problems[problem.kind] += 1
        self._listener.on_problem(problem)


def _size(entry: IndexEntry) -> int:
    with suppress(OSError):
        return entry.folder.transcript(entry.session.id).stat().st_size
    return 0
