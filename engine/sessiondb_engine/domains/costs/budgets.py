"""How spend stands against budgets."""

from collections.abc import Iterable

from sessiondb_engine.core.validation import require_not_negative
from sessiondb_proto.stored.v1.accounting_pb2 import CostRecord
from sessiondb_proto.v1.costs_pb2 import Budget, RemainingBudget, SetBudgetRequest

from .amounts import MAX_INT64, to_nano_usd, to_usd


def read_budget(request: SetBudgetRequest) -> Budget:
    budget = Budget()
    if request.HasField("max_tokens"):
        require_not_negative(request.max_tokens, "max_tokens")
        budget.max_tokens = request.max_tokens
    if request.HasField("max_cost_usd"):
        budget.max_cost_nano_usd = to_nano_usd(request.max_cost_usd, "max_cost_usd", MAX_INT64)
        budget.max_cost_usd = to_usd(budget.max_cost_nano_usd)
    return budget


def passed_limits(cost: CostRecord) -> set[tuple[str, int]]:
    """Each with its amount, as a limit that has been moved can be passed anew."""
    return {
        (name, getattr(cost.budget, f"max_{name}"))
        for name, room in _room(cost).items()
        if room < 0
    }


def remaining(costs: Iterable[CostRecord]) -> RemainingBudget:
    least: dict[str, int] = {}
    for cost in costs:
        for name, room in _room(cost).items():
            least[name] = min(room, least.get(name, room))
    left = RemainingBudget(exceeded=any(room < 0 for room in least.values()))
    for name, room in least.items():
        setattr(left, name, max(0, room))
    if left.HasField("cost_nano_usd"):
        left.cost_usd = to_usd(left.cost_nano_usd)
    return left


def _room(cost: CostRecord) -> dict[str, int]:
    """What is left under each limit, by its name in RemainingBudget. It is negative once passed."""
    if not cost.HasField("budget"):
        return {}
    budget, spent = cost.budget, cost.with_subagents
    room = {}
    if budget.HasField("max_tokens"):
        room["tokens"] = budget.max_tokens - spent.total_tokens
    if budget.HasField("max_cost_nano_usd"):
        room["cost_nano_usd"] = budget.max_cost_nano_usd - spent.cost_nano_usd
    return room
