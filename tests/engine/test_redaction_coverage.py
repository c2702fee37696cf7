"""Every field that monitoring sends has been reviewed, and the policy does what the review says."""

import itertools

import pytest

from sessiondb.types import LifecycleEvent, LiveState, RedactionPolicy, SubagentState
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.domains.live.redaction import redact

FLAGS = ("working_dir", "branch", "model", "session_id", "source")
# The flags of which any one must blank the field. Add a new field here, or to SAFE.
SENSITIVE = {
    LiveState: {
        "working_dir": ["working_dir"],
        "branch": ["branch"],
        "model": ["model"],
        "session_id": ["session_id"],
        "slug": ["session_id"],
        "source": ["source"],
    },
    SubagentState: {
        "model": ["model"],
        "id": ["session_id"],
        "parent_id": ["session_id"],
        "slug": ["session_id"],
    },
    LifecycleEvent: {"session_id": ["session_id"], "source": ["source"], "reason": FLAGS},
}
SAFE = {
    LiveState: """
        activity lifecycle context_tokens output_tokens tokens_estimated max_context_tokens
        context_utilization current_tool message_count tool_call_count compaction_count started_at
        last_activity_at last_data_received_at completed_at subagents stale
    """,
    SubagentState: """
        activity current_tool started_at last_activity_at context_tokens output_tokens
        message_count tool_call_count completed_at
    """,
    LifecycleEvent: "type from_state to_state timestamp",
}


@pytest.mark.parametrize("message_type", SENSITIVE)
def test_every_field_has_been_reviewed(message_type):
    reviewed = {*SENSITIVE[message_type], *SAFE[message_type].split()}
    fields = set(message_type.DESCRIPTOR.fields_by_name)

    assert not fields - reviewed, f"decide whether a flag covers {sorted(fields - reviewed)}"
    assert not reviewed - fields, f"these fields no longer exist: {sorted(reviewed - fields)}"
    assert set(RedactionPolicy.DESCRIPTOR.fields_by_name) == set(FLAGS)


def filled(message, markers):
    for field in message.DESCRIPTOR.fields:
        marker = next(markers)
        if field.name == "subagents":
            message.subagents.extend(filled(SubagentState(), markers) for _ in range(2))
        elif field.message_type is not None:
            getattr(message, field.name).seconds = marker
        elif field.type == field.TYPE_STRING:
            setattr(message, field.name, f"marker-{marker}")
        else:
            is_small = field.type in (field.TYPE_BOOL, field.TYPE_ENUM)
            setattr(message, field.name, 1 if is_small else marker)
    assert len(message.ListFields()) == len(message.DESCRIPTOR.fields)
    return message


def assert_only_blanked(original, redacted, chosen):
    for name in original.DESCRIPTOR.fields_by_name:
        before, after = getattr(original, name), getattr(redacted, name)
        if name == "subagents":
            for pair in zip(before, after, strict=True):
                assert_only_blanked(*pair, chosen)
        else:
            is_hidden = chosen.intersection(SENSITIVE[type(original)].get(name, ()))
            assert after == ("" if is_hidden else before), f"{name} under {sorted(chosen)}"


@pytest.mark.parametrize("message_type", SENSITIVE)
def test_each_of_the_32_policies_blanks_exactly_its_fields(message_type):
    original = filled(message_type(), itertools.count(1))
    untouched = clone(original)

    for switches in itertools.product([False, True], repeat=len(FLAGS)):
        chosen = set(itertools.compress(FLAGS, switches))
        policy = RedactionPolicy(**dict.fromkeys(chosen, True))

        redacted = redact(original, policy)

        assert_only_blanked(original, redacted, chosen)
        assert redact(redacted, policy) == redacted
        assert original == untouched
