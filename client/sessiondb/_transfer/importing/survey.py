"""Chooses the format of a file."""

from pathlib import Path
from typing import NamedTuple

from sessiondb import Client
from sessiondb._formats import FORMATS
from sessiondb._formats.base import Format
from sessiondb._formats.files.source import Source
from sessiondb._formats.files.sqlite import is_sqlite_companion
from sessiondb._formats.problems import Problem, ProblemKind, skipped, unreadable
from sessiondb._formats.unsupported import known_but_unread, why_unrecognised

from .discovery import File


class Job(NamedTuple):
    path: Path
    size_bytes: int
    format: Format
    goes_last: bool

    def place(self) -> tuple[bool, int]:
        """In the order of reading. It is known once every file has been surveyed."""
        return self.goes_last, self.format.lineage.depth_of(self.path)


class Surveyor:
    def __init__(self, db: Client) -> None:
        self._formats = [format_type(db) for format_type in FORMATS]

    def survey(self, file: File) -> Job | Problem | None:
        """None for a file that has nothing to import and nothing wrong with it."""
        try:
            outcome = self._identify(file.path)
        except OSError as error:
            return unreadable(file.path, error)
        is_skipped = isinstance(outcome, Problem) and outcome.kind == ProblemKind.SKIPPED
        return None if is_skipped and file.is_in_workspace else outcome

    def outside_facts(self, path: Path) -> str:
        return "".join(each.outside_facts(path) for each in self._formats)

    def has_news_of(self, path: Path) -> bool:
        return any(each.has_news_of(path) for each in self._formats)

    def _identify(self, path: Path) -> Job | Problem | None:
        if is_sqlite_companion(path) or any(each.is_companion(path) for each in self._formats):
            return None
        with Source(path) as source:
            head = source.head()
            if source.fault and not head.values:
                return cut_short(source)
            if not head.text:
                return None
            if reason := known_but_unread(head):
                return skipped(path, reason)
            for each in self._formats:
                if each.recognises(head, source):
                    each.survey(source)
                    return Job(path, path.stat().st_size, each, each.goes_last(head))
            return skipped(path, why_unrecognised(head, source))


def cut_short(source: Source) -> Problem:
    message = f"{source.fault}. Get a whole copy and import again."
    return Problem(ProblemKind.DAMAGED, source.path, None, message)
