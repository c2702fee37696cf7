"""Setting, listing and deleting rules."""

from collections.abc import Iterator

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.rules import RULES, require_valid
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_id, require_short, require_text
from sessiondb_proto.v1 import rules_pb2 as pb
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_RULES_CHANGED, Event, EventKind


@operation
def put_rule(txn: WriteTxn, request: pb.PutRuleRequest) -> pb.Rule:
    rule = pb.Rule(
        name=require_id(request.name, "name"),
        kinds=sorted(set(request.kinds)),
        expression=require_text(request.expression, "expression"),
        message=require_short(trim(request.message), "message"),
    )
    size = len(rule.expression.encode())
    limits.require_within(size, limits.MAX_RULE_BYTES, "expression", "bytes", "Split the rule.")
    if not rule.kinds:
        raise invalid("kinds", "is empty. Name the changes to guard, such as 'tasks_saved'.")
    if unknown := [kind for kind in rule.kinds if not kind or kind not in EventKind.values()]:
        raise invalid("kinds", f"holds {unknown[0]}, which is no EventKind. Use its values.")
    if EVENT_KIND_RULES_CHANGED in rule.kinds:
        raise invalid("kinds", "holds rules_changed, but no rule may block its own removal.")
    require_valid(rule)
    set_time(rule.updated_at, txn.now_ns)
    old = txn.load(RULES, RULES.key(rule.name))
    txn.save(RULES, RULES.key(rule.name), rule)
    count = sum(1 for _ in txn.scan(RULES.key()))
    limits.require_within(count, limits.MAX_RULES, "The namespace", "rules", "Delete or join some.")
    _publish(txn, rule.name, old, rule)
    return rule


@operation
def delete_rule(txn: WriteTxn, request: pb.DeleteRuleRequest) -> pb.DeleteRuleResponse:
    key = RULES.key(require_id(request.name, "name"))
    if old := txn.load(RULES, key):
        txn.remove(RULES, key, old)
        txn.skips_rules = True  # Not even by way of what a hook writes.
        _publish(txn, old.name, old, None)
    return pb.DeleteRuleResponse(deleted_count=int(old is not None))


@operation
def list_rules(txn: ReadTxn, request: pb.ListRulesRequest) -> pb.ListRulesResponse:
    start = max(RULES.key(), just_after(paging.read_token(txn, request) or b""))
    rows = txn.records(RULES, start, end_of(RULES.key()))
    return paging.answer(txn, request, pb.ListRulesResponse(), rows)


def _publish(txn: WriteTxn, name: str, old: pb.Rule | None, new: pb.Rule | None) -> None:
    txn.increment(Counter.RULED_KINDS, _guarded_kinds(txn) - txn.counter(Counter.RULED_KINDS))
    txn.publish(Event(kind=EVENT_KIND_RULES_CHANGED, name=name), old, new)


def _guarded_kinds(txn: ReadTxn) -> int:
    return sum({1 << kind for _, rule in txn.records(RULES, RULES.key()) for kind in rule.kinds})


@checks(RULES)
def _check_rule(txn: ReadTxn, key: bytes, rule: pb.Rule) -> Iterator[str]:
    if any(not txn.counter(Counter.RULED_KINDS) >> kind & 1 for kind in rule.kinds):
        yield "guards a kind that is not marked as guarded"
