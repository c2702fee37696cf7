"""The checker runs after every behaviour test, so it must be able to fail."""

import pytest

import sessiondb
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Counter, Part, Space, numbered
from tests.engine.rows import change_rows
from tests.support.helpers import contents, fails, say

MESSAGE = numbered(1, Part.MESSAGE) + pack(2)


@pytest.fixture
def spoiled(tmp_path):
    """Opens a sound store after replacing, or deleting, its first row under a prefix."""
    with sessiondb.connect(tmp_path, namespace="n") as db:
        db.create_session(session_id="s")
        say(db, "s", "a", "b", "c")
        db.pop_message("s")
        say(db, "s", "d")
        db.set_critic("s", {})
        db.push_critic_feedback("s", "f")
        db.set_quota(0)
        assert db.check().fault_count == 0

    def spoil(prefix, value):
        key = pack("n") + prefix

        def change(rows):
            if value is not None:
                return {key: value}
            found, _ = next(rows.scan(key, key + b"\xff"))
            return {found: None}

        change_rows(tmp_path, change)
        return sessiondb.connect(tmp_path, namespace="n")

    return spoil


@pytest.mark.parametrize(
    ("prefix", "value", "findings"),
    [
        (MESSAGE, None, ["which is missing", "3 of them are stored", "messages is 4"]),
        (MESSAGE, b"\xff\xff", ["numbered/1/message/2 cannot be read"]),
        (pack(Space.SESSION_ORDER), None, ["is missing from the index at session_order/"]),
        (pack(Space.SESSION_BY_ID, "x"), numbered(1, Part.SESSION), ["does not belong under it"]),
        (numbered(1, Part.SESSION), None, ["belongs to no session", "sessions is 1"]),
        (numbered(1, Part.HOLD), None, ["without holding them"]),
        (numbered(1, Part.HOLDER), None, ["is held by no session"]),
        (numbered(1, Part.SPAN), None, ["cannot be read, or leads to a row"]),
        (numbered(1, Part.FEEDBACK), None, ["other pending feedback"]),
        (pack(Space.EVENT, 2), None, ["gap in the feed from revision 2"]),
        (pack(Space.COUNTER, Counter.NUMBER), None, ["number that was never given out"]),
        (pack(Space.COUNTER, Counter.GROWN_BYTES), (7).to_bytes(8), ["size_bytes is"]),
        (pack(99), b"", ["no known kind"]),
    ],
)
def test_the_checker_finds(spoiled, prefix, value, findings):
    with spoiled(prefix, value) as db:
        report = "\n".join(f"{fault.key} {fault.problem}" for fault in db.check().faults)

    assert [finding for finding in findings if finding not in report] == []


@pytest.mark.parametrize("value", [None, b"\xff\xff", b"\x00not zstd"])
def test_a_damaged_message_is_an_error_and_never_a_shorter_transcript(spoiled, tmp_path, value):
    with spoiled(MESSAGE, value) as db, fails(sessiondb.DataLoss, "RECORD_DAMAGED"):
        contents(db, "s")

    with sessiondb.connect(tmp_path) as elsewhere:
        assert elsewhere.check().fault_count == 0
        assert {fault.namespace for fault in elsewhere.check(all_namespaces=True).faults} == {"n"}
