"""What a format has to do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from sessiondb import Client

from ..findings import Finding
from ..source import Head, Source


class Format(ABC):
    """One instance serves all the files of an import. It may read the store, but never writes."""

    def __init__(self, db: Client) -> None:
        self._db = db

    @abstractmethod
    def recognises(self, head: Head, source: Source) -> bool: ...

    @abstractmethod
    def read(self, source: Source) -> Iterator[Finding]:
        """Any prefix of a file must give a prefix of the entries that the whole gives."""

    def survey(self, source: Source) -> None:  # noqa: B027
        """Sees each of its files before any is read, for what one says about another."""

    def goes_last(self, head: Head) -> bool:
        """Whether the file is better read after those that it may refer to."""
        return False

    def is_companion(self, path: Path) -> bool:
        """Whether the file accompanies a transcript, and needs neither reading nor mention."""
        return False
