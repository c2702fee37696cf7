"""What an import tells its caller."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path


class ProblemKind(StrEnum):
    DAMAGED = "damaged"  # Something that should have arrived did not.
    SKIPPED = "skipped"  # The file is in no format that is read.
    REPAIRED = "repaired"  # It arrived, but not quite as it was.


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    path: Path
    line: int | None
    message: str


@dataclass
class Report:
    files: int = 0
    new_sessions: int = 0
    new_messages: int = 0
    known_messages: int = 0
    # Items of a LangGraph store.
    new_items: int = 0
    known_items: int = 0
    # Sessions of TARS or of an export that were passed over, as the store has their ids.
    existing_sessions: int = 0
    problems: Counter[ProblemKind] = field(default_factory=Counter)
    # Where prices were given, the models of the calls that they left unpriced.
    unpriced_models: set[str] = field(default_factory=set)
    unknown_types: Counter[str] = field(default_factory=Counter)


class Listener:
    """Hears of an import while it runs. This one ignores everything."""

    def on_problem(self, problem: Problem) -> None:
        pass

    def on_progress(self, done_bytes: int, total_bytes: int) -> None:
        pass
