"""What each compaction strategy keeps of real transcripts, beside plain truncation.

Paths and error lines are found by rules of this file's own, not by those that the strategies use.
"""

import json
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

import sessiondb
from sessiondb._transfer.importing.run import import_paths
from sessiondb.types import Message

from .tables import markdown

SHARES = (0.5, 0.25, 0.1)
STRATEGIES = ("truncation", "cut", "summarize", "selective", "tiered", "semantic")
FEWEST_TOKENS = 10_000

_PATH = re.compile(r"(?<![\w:/.~-])(?:[~.]{0,2}/)?(?:[\w.@-]+/)+[\w.-]+\.[A-Za-z]\w{0,5}\b")
_ERROR = re.compile(r"\b(?:error|errors|failed|failure|panic|fatal|exception|traceback)\b", re.I)
# An error line counts as present if this much of its start is.
_ERROR_PREFIX = 60


@dataclass
class Scores:
    saved: list[float] = field(default_factory=list)
    paths: list[float] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)


def text_of(messages: Iterable[Message]) -> str:
    def parts(message: Message) -> Iterator[str]:
        yield message.content
        for call in message.tool_calls:
            try:
                yield from map(str, json.loads(call.arguments).values())
            except (ValueError, AttributeError):
                yield call.arguments

    return "\n".join(part for message in messages for part in parts(message))


def error_lines(messages: Iterable[Message]) -> set[str]:
    outputs = (message.content for message in messages if message.role == "tool")
    lines = (line for output in outputs for line in output.split("\n"))
    return {line.strip()[:_ERROR_PREFIX] for line in lines if _ERROR.search(line)}


def shorten(
    db: sessiondb.Client, session_id: str, strategy: str, budget: int
) -> tuple[Sequence[Message], float]:
    """The shortened transcript, and the seconds that a real, durable compaction took."""
    started = time.perf_counter()
    if strategy == "truncation":
        return db.load_history(session_id, budget).messages, time.perf_counter() - started
    if strategy == "cut":
        done = db.compact(session_id, keep_recent_tokens=budget)
    else:
        done = db.compact(session_id, strategy=strategy, max_tokens=budget)  # type: ignore[arg-type]
    seconds = time.perf_counter() - started
    messages = list(db.list_messages(session_id))
    if done.compacted:
        db.undo_compaction(session_id)
    return messages, seconds


def compare(scratch: Path, samples: Path) -> str:
    scores = {(share, strategy): Scores() for share in SHARES for strategy in STRATEGIES}
    totals = []
    with sessiondb.connect(scratch / "compaction") as db:
        import_paths(db, [samples])
        for session in list(db.list_sessions(include_hidden=True)):
            # The source's own summaries go, so that every method starts from the same messages.
            stored = db.list_messages(session.id)
            original = [m for m in stored if m.kind == sessiondb.types.MESSAGE_KIND_ORDINARY]
            total = sum(message.tokens for message in original)
            if total < FEWEST_TOKENS:
                continue
            db.rewrite_messages(session.id, original)
            try:
                db.compact(session.id, max_tokens=int(total * min(SHARES)), dry_run=True)
            except sessiondb.FailedPrecondition:
                continue  # Its first prompt and last message alone are over the smallest budget.
            totals.append(total)
            paths, errors = set(_PATH.findall(text_of(original))), error_lines(original)
            for (share, strategy), score in scores.items():
                kept, seconds = shorten(db, session.id, strategy, int(total * share))
                text = text_of(kept)
                score.saved.append(1 - sum(message.tokens for message in kept) / total)
                score.seconds.append(seconds)
                for wanted, shares in ((paths, score.paths), (errors, score.errors)):
                    if wanted:
                        shares.append(sum(each in text for each in wanted) / len(wanted))

    rows = (
        [
            f"{share:.0%}",
            strategy,
            *(f"{mean(values):.0%}" for values in (score.saved, score.paths, score.errors)),
            f"{mean(score.seconds) * 1000:.0f} ms",
        ]
        for (share, strategy), score in scores.items()
    )
    header = ["Budget", "Strategy", "Tokens saved", "Paths kept", "Error lines kept", "Time"]
    scope = f"Means over {len(totals)} transcripts of {min(totals):,} to {max(totals):,} tokens."
    return f"{markdown(header, rows)}\n{scope}\n"
