"""What an import tells its caller."""

from collections import Counter
from dataclasses import dataclass, field

from sessiondb._formats.problems import Problem, ProblemKind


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
    # Files that were not read, as they are as an earlier import found them. `files` includes them.
    unchanged_files: int = 0
    # Sessions that an earlier import had stored wrongly.
    corrected_sessions: int = 0
    # Whether a call to a model was read with no prices at hand.
    has_calls_without_prices: bool = False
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
