"""What can be wrong with a file."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class ProblemKind(StrEnum):
    DAMAGED = "damaged"  # Something that should have arrived did not.
    SKIPPED = "skipped"  # The file is in no format that is read.
    REPAIRED = "repaired"  # It arrived, but not quite as it was.
    NOTE = "note"  # It arrived, and there is something to know about it.


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    path: Path
    line: int | None
    message: str


def skipped(path: Path, reason: str) -> Problem:
    return Problem(ProblemKind.SKIPPED, path, None, reason)


def unreadable(path: Path, error: OSError) -> Problem:
    message = f"cannot be read: {error.strerror}. Check the path and its permissions."
    return Problem(ProblemKind.DAMAGED, path, None, message)
