"""Which items a search's filter selects, and which namespaces a path does."""

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from langgraph.store.base import MatchCondition


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    """As numbers if both can be, else as text if both are. Anything else does not match."""

    def test(found: Any, bound: Any) -> bool:
        if isinstance(found, int) and isinstance(bound, int):  # A float would round them.
            return compare(found, bound)
        with suppress(TypeError, ValueError, OverflowError):
            return compare(float(found), float(bound))
        return isinstance(found, str) and isinstance(bound, str) and compare(found, bound)

    return test


_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "$eq": operator.eq,
    "$ne": operator.ne,
    "$gt": _ordered(operator.gt),
    "$gte": _ordered(operator.ge),
    "$lt": _ordered(operator.lt),
    "$lte": _ordered(operator.le),
}


def require_known_operators(wanted: Mapping[str, Any] | None) -> None:
    """So that a mistake is told whether or not any item is there to be compared."""
    for condition in (wanted or {}).values():
        if not isinstance(condition, dict):
            continue
        if not _is_comparison(condition):
            require_known_operators(condition)
        elif unknown := [name for name in condition if name not in _OPERATORS]:
            raise ValueError(f"Unsupported operator {unknown[0]!r}. Use {', '.join(_OPERATORS)}.")


def matches(content: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    return all(_meets(content.get(name), condition) for name, condition in wanted.items())


def has_path(namespace: tuple[str, ...], condition: MatchCondition) -> bool:
    path = condition.path
    if len(path) > len(namespace):
        return False
    start = 0 if condition.match_type == "prefix" else len(namespace) - len(path)
    return all(step in ("*", label) for step, label in zip(path, namespace[start:], strict=False))


def _is_comparison(condition: dict[Any, Any]) -> bool:
    return any(str(name).startswith("$") for name in condition)


def _meets(found: Any, condition: Any) -> bool:
    if isinstance(condition, dict):
        if _is_comparison(condition):
            require_known_operators({"": condition})
            return all(_OPERATORS[name](found, bound) for name, bound in condition.items())
        return isinstance(found, dict) and matches(found, condition)
    if isinstance(condition, list | tuple):
        is_alike = isinstance(found, list | tuple) and len(found) == len(condition)
        return is_alike and all(map(_meets, found, condition))
    return bool(found == condition)
