"""Takes one file's findings, and passes each to what deals with its kind."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sessiondb import Client, Error
from sessiondb._formats.findings import (
    Damage,
    Entry,
    Exported,
    Finding,
    Mistake,
    ModelCall,
    Note,
    StatedTotal,
    Turn,
    UnknownType,
)
from sessiondb._formats.problems import Problem, ProblemKind
from sessiondb._pricing import Pricer
from sessiondb_common.requests import build_request
from sessiondb_engine.domains.costs.reported_calls import calls_of_report
from sessiondb_proto.v1.costs_pb2 import RecordUsageRequest

from .corrections import left_as_it_is, remove_unless_edited
from .report import Report
from .restorer import Restorer
from .stamps import MAX_SESSIONS
from .writer import Writer


class Intake:
    def __init__(
        self,
        db: Client,
        path: Path,
        pricer: Pricer,
        report: Report,
        tell: Callable[[Problem], None],
    ) -> None:
        # The last that each session states, unless calls follow it.
        self.totals: dict[str, StatedTotal] = {}
        # Those that the file adds to. None if it cannot be passed over while it is unchanged.
        self.session_ids: set[str] | None = set()
        self._db = db
        self._path = path
        self._pricer = pricer
        self._report = report
        self._tell = tell
        self._writer = Writer(db, report, self._tell_of)
        self._restorer = Restorer(db, path, report, tell)

    @property
    def has_written(self) -> bool:
        return self._writer.has_written

    def take(self, finding: Finding) -> None:
        if isinstance(finding, Entry | ModelCall) and self.session_ids is not None:
            self.session_ids.add(finding.session.id)
            if len(self.session_ids) > MAX_SESSIONS:
                self.session_ids = None
        if isinstance(finding, Damage):
            self._tell_of(finding)
            self._restorer.break_off()
        elif isinstance(finding, UnknownType):
            self._report.unknown_types[finding.name] += 1
        elif isinstance(finding, Exported):
            self.session_ids = None
            self._restorer.add(finding)
        elif isinstance(finding, ModelCall):
            self.totals.pop(finding.session.id, None)
            self._report.has_calls_without_prices |= not self._pricer
            self._writer.add(self._priced(finding) if self._pricer else finding)
        elif isinstance(finding, StatedTotal):
            self.totals[finding.session.id] = finding
        elif isinstance(finding, Note):
            self._tell_of(finding)
        elif isinstance(finding, Mistake):
            if not remove_unless_edited(self._db, finding.session_id):
                self._tell_of(Note(finding.line, left_as_it_is(finding.session_id)))
        elif not isinstance(finding, Turn):
            self._writer.add(finding)

    def flush(self) -> None:
        self._writer.flush()
        self._restorer.break_off()

    def _priced(self, call: ModelCall) -> ModelCall:
        request = build_request(RecordUsageRequest, **call.fields)
        self._pricer.fill_in_cost(request)
        if request.HasField("cost"):
            return replace(call, fields=call.fields | {"cost_nano_usd": request.cost_nano_usd})
        priced = {each.index for each in request.call_costs}
        with suppress(Error):  # The store will refuse it, and that is told.
            for index, each in enumerate(calls_of_report(request)):
                if index not in priced and each.billed_usd is None:
                    tiers = each.tiers and f" ({'+'.join(sorted(each.tiers))})"
                    self._report.unpriced_models.add(f"{each.model or '(no model)'}{tiers or ''}")
        return replace(call, fields=call.fields | {"call_costs": list(request.call_costs)})

    def _tell_of(self, finding: Damage | Note) -> None:
        if isinstance(finding, Damage):
            self.session_ids = None  # So that every import tells of it.
        kind = ProblemKind.DAMAGED if isinstance(finding, Damage) else ProblemKind.NOTE
        self._tell(Problem(kind, self._path, finding.line, finding.message))
