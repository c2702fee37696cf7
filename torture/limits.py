"""Each limit from both sides: the last amount that is allowed, and the first that is not."""

import itertools
import random
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import sessiondb
from sessiondb import Client

from .harness import Figures, isolated, require, require_sound

KIB, MIB = 2**10, 2**20
_YEARS_100 = 100 * 365 * 86_400


class _Limit(NamedTuple):
    name: str
    # Written out, not imported, so that a change to one is noticed.
    amount: int
    # Given a namespace with the session "s", and an amount. For the size of a record, that is the
    # length of one field, and the rest of the record is learned from the refusal.
    attempt: Callable[[Client, int], object]
    is_heavy: bool = False


def _names(count: int) -> list[str]:
    return [str(number) for number in range(count)]


def _in_a_batch(db: Client, count: int, call: Callable[[Any, str], object]) -> None:
    with db.batch() as batch:
        for name in _names(count):
            call(batch, name)


def _append(db: Client, *sizes: int) -> None:
    db.append_messages("s", [{"payload": bytes(size)} for size in sizes])


def _push(db: Client, count: int) -> None:
    db.set_critic("s", {"enabled": True})
    _in_a_batch(db, count, lambda batch, name: batch.push_critic_feedback("s", name))


def _nest_hooks(db: Client, depth: int) -> None:
    def hook(txn: sessiondb.Transaction, change: sessiondb.Change) -> None:
        if (level := int(change.new.data)) < depth:
            txn.put_value("k", str(level + 1))

    db.add_hook("value_put", hook)
    db.put_value("k", "1")


def _nest_json(db: Client, depth: int) -> None:
    evidence = {"id": "e", "input": "[" * depth + "]" * depth}
    db.save_tasks("s", {"tasks": [{"id": "1", "evidence": [evidence]}]})


def _save_for_tools(db: Client, count: int) -> None:
    _in_a_batch(db, count, lambda batch, name: batch.record_savings("s", tool_name=name))


def _subagents(db: Client, count: int) -> None:
    db.update_live_state("s", subagents=[{"id": name} for name in _names(count)])


def _import_rules(db: Client, count: int) -> None:
    db.import_lessons({"conventions": [{"id": name, "rule": name} for name in _names(count)]})


def _fill_scope(db: Client, size: int) -> None:
    each, rest = divmod(size, 600)
    rules = [name.ljust(each + (rest if name == "0" else 0), "x") for name in _names(600)]
    db.import_lessons({"conventions": [{"rule": rule} for rule in rules]})


def _fill_live_state(db: Client, size: int) -> None:
    """Subagents bring it near the limit, and the working dir the rest of the way."""
    subagents = [{"id": name, "model": "x" * KIB, "slug": "y" * 90} for name in _names(1000)]
    state = db.update_live_state("s", subagents=subagents[:880])
    while state.ByteSize() < MIB - 3000:
        state = db.update_live_state("s", subagents=[subagents[len(state.subagents)]])
    db.update_live_state("s", working_dir="x" * (size - MIB + 4000))


def _hash_symbols(db: Client, size: int) -> None:
    db.track_file("s", "/a.py", "h")
    db.update_tracked_file("s", "/a.py", symbol_hashes={"f": "x" * size})


def _make_token(db: Client, count: int) -> None:
    db.create_token("t", secret=secrets.token_urlsafe(), role="read", namespaces=_names(count))


_LIMITS = (
    _Limit("id", KIB, lambda db, n: db.create_session(session_id="x" * n)),
    _Limit("message", 32 * MIB, _append, True),
    _Limit("request", 64 * MIB, lambda db, n: _append(db, 30 * MIB, 30 * MIB, n - 60 * MIB), True),
    _Limit("messages in a call", 100_000, lambda db, n: _append(db, *[1] * n), True),
    _Limit(
        "tokens of a message",
        10**9,
        lambda db, n: db.append_messages("s", [{"role": "user", "tokens": n}]),
    ),
    _Limit("session record", MIB, lambda db, n: db.update_session("s", prompt_override="x" * n)),
    _Limit("labels", 64, lambda db, n: db.create_session(labels=dict.fromkeys(_names(n), ""))),
    _Limit("task state", 8 * MIB, lambda db, n: db.save_tasks("s", {"plan": {"goal": "x" * n}})),
    _Limit("JSON depth", 200, _nest_json),
    _Limit("pending feedback", 64, _push),
    _Limit("hook depth", 16, _nest_hooks),
    _Limit("batch", 1000, lambda db, n: _in_a_batch(db, n, lambda batch, _: batch.get_stats())),
    _Limit("page", 1000, lambda db, n: list(db.list_sessions(page_size=n))),
    _Limit("wait", 3600, lambda db, n: db.read_events(from_oldest=True, wait_seconds=n)),
    _Limit("value", 32 * MIB, lambda db, n: db.put_value("k", bytes(n)), True),
    _Limit("key", 8 * KIB, lambda db, n: db.put_value("k" * n, b"")),
    _Limit("key parts", 64, lambda db, n: db.put_value([""] * n, b"")),
    _Limit("time to live", _YEARS_100, lambda db, n: db.put_value("k", b"", ttl_seconds=n)),
    _Limit("setting", _YEARS_100, lambda db, n: db.update_settings(session_retention_seconds=n)),
    _Limit("snapshot", 8 * MIB, lambda db, n: db.save_snapshot("s", summary="x" * n)),
    _Limit("anchors", MIB, lambda db, n: db.save_snapshot("s", anchors=["x" * n])),
    _Limit(
        "patterns",
        256,
        lambda db, n: db.compact("s", strategy="tiered", max_tokens=9, preserve_patterns=_names(n)),
    ),
    _Limit(
        "candidate's summary",
        2000,
        lambda db, n: db.detect_fork_promotion_candidates("s", max_summary_length=n),
    ),
    _Limit("scope's name", 256, lambda db, n: db.learn_convention("rule", scope="x" * n)),
    _Limit("lesson", 32 * KIB, lambda db, n: db.learn_convention("x" * n)),
    _Limit("examples", 256 * KIB, lambda db, n: db.learn_convention("rule", examples=["x" * n])),
    _Limit("lessons in a scope", 10_000, _import_rules, True),
    _Limit("lesson query", 256 * KIB, lambda db, n: list(db.list_relevant_insights("x" * n))),
    _Limit("timeline event", MIB, lambda db, n: db.add_milestone("s", "x" * n)),
    _Limit("timeline import", 100_000, lambda db, n: db.import_timeline("s", [{}] * n), True),
    _Limit("tokens of a call", 10**12, lambda db, n: db.record_usage("s", input_tokens=n)),
    _Limit("cost of a call", 10**15, lambda db, n: db.record_usage("s", cost_nano_usd=n)),
    _Limit("imported cost rows", 1000, lambda db, n: db.import_cost("s", by_phase=[{}] * n)),
    _Limit("tools in a ledger", 256, _save_for_tools),
    _Limit("tracked files", 10**6, lambda db, n: db.resize_tracker("s", max_files=n)),
    _Limit("tracked path", 8 * KIB, lambda db, n: db.track_file("s", "x" * n, "h")),
    _Limit("text in a scope", 16 * MIB, _fill_scope, True),
    _Limit("tracked file's entry", MIB, _hash_symbols),
    _Limit("names in a get", 1000, lambda db, n: db.list_named_values(_names(n))),
    _Limit("namespaces of a token", 100, _make_token),
    _Limit("live state", MIB, _fill_live_state, True),
    _Limit("subagents", 1000, _subagents),
    _Limit("working dir", 4 * KIB, lambda db, n: db.update_live_state("s", working_dir="x" * n)),
)


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """A size of 1 leaves out the limits that take seconds to reach."""
    limits = [limit for limit in _LIMITS if size > 1 or not limit.is_heavy]
    isolated(partial(_try_all, folder / "store", limits), 900)
    return {"limits tried from both sides": len(limits)}


def _try_all(store: Path, limits: list[_Limit]) -> None:
    namespaces = map(str, itertools.count())

    def refusal(limit: _Limit, amount: int) -> sessiondb.Error | None:
        with sessiondb.connect(store, namespace=next(namespaces), clock=_standing_clock) as db:
            db.create_session(session_id="s")
            try:
                limit.attempt(db, amount)
            except sessiondb.Error as error:
                return error
        return None

    problems = []
    for limit in limits:
        error = refusal(limit, limit.amount + 1)
        if error is None:
            problems.append(f"{limit.name}: more than {limit.amount:,} was accepted")
            continue
        most = limit.amount - (int(error.facts.get("amount", limit.amount + 1)) - limit.amount - 1)
        if most != limit.amount:
            error = refusal(limit, most + 1)
        if (
            not isinstance(error, _REFUSALS)
            or error.facts.get("limit", limit.amount) != limit.amount
        ):
            problems.append(f"{limit.name}: one too many gave {error!r}")
        elif error := refusal(limit, most):
            problems.append(f"{limit.name}: the limit itself was refused: {error}")
    require(not problems, "\n".join(problems))
    with sessiondb.connect(store) as db:
        require_sound(db)


_REFUSALS = (sessiondb.LimitExceeded, sessiondb.InvalidArgument, sessiondb.FailedPrecondition)


def _standing_clock() -> datetime:
    """So that a record with a time in it has the same size at each try."""
    return datetime(2100, 1, 1, tzinfo=UTC)
