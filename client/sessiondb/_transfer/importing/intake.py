"""Takes one file's findings, and passes each to what deals with its kind."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sessiondb import Client, Error
from sessiondb._formats.findings import Damage, Exported, Finding, ModelCall, Turn, UnknownType
from sessiondb._formats.problems import Problem, ProblemKind
from sessiondb._pricing import Pricer
from sessiondb_common.requests import build_request
from sessiondb_engine.domains.costs.reported_calls import calls_of_report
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
        if request.HasField("cost"):
            return replace(call, fields=call.fields | {"cost_nano_usd": request.cost_nano_usd})
        priced = {each.index for each in request.call_costs}
        with suppress(Error):  # The store will refuse it, and that is told.
            for index, each in enumerate(calls_of_report(request)):
                if index not in priced and each.billed_usd is None:
                    tiers = each.tiers and f" ({'+'.join(sorted(each.tiers))})"
                    self._report.unpriced_models.add(f"{each.model or '(no model)'}{tiers or ''}")
        return replace(call, fields=call.fields | {"call_costs": list(request.call_costs)})

    def _tell_damage(self, damage: Damage) -> None:
        self._tell(Problem(ProblemKind.DAMAGED, self._path, damage.line, damage.message))
