"""Takes one file's findings, and passes each to what deals with its kind."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from sessiondb import Client
from sessiondb._formats.findings import Damage, Exported, Finding, ModelCall, Turn, UnknownType
from sessiondb._formats.problems import Problem, ProblemKind
from sessiondb._pricing import Pricer
from sessiondb_common.requests import build_request
from sessiondb_proto.v1.costs_pb2 import RecordUsageRequest

from .report import Report
from .restorer import Restorer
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
        self._path = path
        self._pricer = pricer
        self._report = report
        self._tell = tell
        self._writer = Writer(db, report, self._tell_damage)
        self._restorer = Restorer(db, path, report, tell)

    def take(self, finding: Finding) -> None:
        if isinstance(finding, Damage):
            self._tell_damage(finding)
            self._restorer.break_off()
        elif isinstance(finding, UnknownType):
            self._report.unknown_types[finding.name] += 1
        elif isinstance(finding, Exported):
            self._restorer.add(finding)
        elif isinstance(finding, ModelCall) and self._pricer:
            self._writer.add(self._priced(finding))
        elif not isinstance(finding, Turn):
            self._writer.add(finding)

    def flush(self) -> None:
        self._writer.flush()
        self._restorer.break_off()

    def _priced(self, call: ModelCall) -> ModelCall:
        request = build_request(RecordUsageRequest, **call.fields)
        self._pricer.fill_in_cost(request)
        if not request.HasField("cost"):
            self._report.unpriced_models.add(request.model or "(no model)")
            return call
        return replace(call, fields=call.fields | {"cost_nano_usd": request.cost_nano_usd})

    def _tell_damage(self, damage: Damage) -> None:
        self._tell(Problem(ProblemKind.DAMAGED, self._path, damage.line, damage.message))
