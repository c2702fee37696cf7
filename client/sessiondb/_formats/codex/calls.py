"""Codex writes a call's usage twice, or in either of two ways. This counts it once."""

from collections.abc import Iterator
from typing import Any

from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.json_values import fingerprint, object_at, text_at

from ..findings import Fields, Finding, Note, SessionDraft
from ..usage import read_usage


class Calls:
    """For one thread. `known` has a call's model and time."""

    def __init__(self, draft: SessionDraft) -> None:
        self.tier = ""
        # Turns that have records, here or in the parent whose counts a fork replays.
        self.recorded_turns: set[str] = set()
        self._draft = draft
        self._window = 0
        self._total: Any = None
        self._earlier_totals: set[str] = set()
        self._has_records = False
        self._record: tuple[Fields, dict[str, Any]] | None = None
        self._stated: int | None = None

    def start_file(self) -> None:
        """A running total starts again from wherever the file's history does."""
        self._stated = None

    def read_record(self, line: int, record: dict[str, Any], known: Fields) -> Iterator[Finding]:
        """A `token_usage_record`, which every billed call has, a compaction too."""
        usage, total = object_at(record, "usage"), object_at(record, "thread_token_usage")
        if not self._has_records:
            self._has_records, self._stated = True, None
        self.recorded_turns.add(text_at(record, "turn_id"))
        place = text_at(record, "turn_id") or self._draft.family
        call = known | {
            "call_id": call_id(text_at(record, "response_id"), place, total, usage),
            "model": text_at(record, "model") or known["model"],
        }
        self._record = call, usage
        yield from self._report(line, usage, call)
        yield from self._compare(line, usage, total)

    def read_count(
        self, line: int, info: dict[str, Any], turn_id: str, known: Fields
    ) -> Iterator[Finding]:
        """A `token_count` event, which is all that older versions have."""
        window = info.get("model_context_window")
        self._window = window if type(window) is int and 0 < window < 2**63 else 0
        total, last = info.get("total_token_usage"), info.get("last_token_usage")
        if total == self._total:
            return
        # An older version may have taken the thread up, and it writes no records.
        is_unrecorded = not self._has_records or (
            turn_id
            and "" not in self.recorded_turns
            and _size(total) == _size(self._total) + _size(last)
        )
        self._total = total
        # A fork's replay has the same turns and totals, but neither the times nor the session's id.
        derived_id = call_id("", turn_id or self._draft.family, total, last)
        if self._record and _size(self._record[1]) == _size(last):
            (call, usage), self._record = self._record, None
            yield from self._report(line, usage, call | {"former_call_id": derived_id})
        elif is_unrecorded and not (
            turn_id in self.recorded_turns
            or (self._earlier_totals and fingerprint(total) in self._earlier_totals)
        ):
            yield from self._report(line, last, known | {"call_id": derived_id})
            if not self._has_records:  # Their total is another, as it has the compactions.
                yield from self._compare(line, last, total)

    def pass_over(self, info: dict[str, Any]) -> None:
        """A `token_count` that was billed to another thread, and that this one counts on from."""
        self._total = info.get("total_token_usage")

    def note_as_earlier(self) -> None:
        """The latest total is from a file that this one continues, which may say it again."""
        self._earlier_totals.add(fingerprint(self._total))

    def _report(self, line: int, usage: Any, call: Fields) -> Iterator[Finding]:
        response = {"usage": usage, "service_tier": self.tier}
        return read_usage(self._draft, line, response, call, self._window)

    def _compare(self, line: int, usage: Any, total: Any) -> Iterator[Note]:
        earlier, self._stated = self._stated, _size(total) or None
        if earlier and self._stated and (missing := self._stated - earlier - _size(usage)) > 0:
            problem = f"the file's own total rises here by {missing:,} tokens that no call explains"
            yield Note(line, f"{problem}. They were not counted.")


def total_in(info: dict[str, Any]) -> str:
    """Tells a `token_count` from every other but its copies."""
    return fingerprint(_size(info.get("total_token_usage")), _size(info.get("last_token_usage")))


def _size(usage: Any) -> int:
    counts = (object_at(usage).get(key) for key in ("input_tokens", "output_tokens"))
    return sum(count for count in counts if type(count) is int)
