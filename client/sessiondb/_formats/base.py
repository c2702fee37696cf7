"""What a format has to do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path

from sessiondb import Client

from .files.json_lines import Record, read_lines, read_objects
from .files.source import Head, Source
from .findings import Finding
from .lineage import Lineage

LineReader = Callable[[Record], Iterator[Finding]]


class Format(ABC):
    """One instance serves all the files of an import. It may read the store, but never writes."""

    def __init__(self, db: Client) -> None:
        self._db = db
        # A format with forks fills it in `survey`, so that parents are read first.
        self.lineage = Lineage(db)

    @abstractmethod
    def recognises(self, head: Head, source: Source) -> bool:
        """A binary format goes by `head.first_bytes`, and later opens `source.path` its own way."""

    @abstractmethod
    def read(self, source: Source) -> Iterator[Finding]:
        """Any prefix of a file must give a prefix of the entries that the whole gives."""

    def survey(self, source: Source) -> None:  # noqa: B027
        """Sees each of its files before any is read, for what one says about another."""

    def outside_facts(self, path: Path) -> str:
        """What reading the file would take from other files. If that changes, it is read again."""
        return ""

    def has_news_of(self, path: Path) -> bool:
        """Whether a file that was surveyed may say something about this unchanged one."""
        return False

    def goes_last(self, head: Head) -> bool:
        """Whether the file is better read after those that it may refer to."""
        return False

    def is_companion(self, path: Path) -> bool:
        """Whether the file accompanies a transcript, and needs neither reading nor mention."""
        return False


class LineFormat(Format):
    """An agent adds a JSON object to it at a time, so it can be followed without rereading."""

    # The `source` of its agents' live states.
    toolchain: str

    @abstractmethod
    def line_reader(self, head: Head) -> LineReader:
        """A function to call with each of the file's objects in turn."""

    def read(self, source: Source) -> Iterator[Finding]:
        return read_objects(read_lines(source), self.line_reader(source.head()))
