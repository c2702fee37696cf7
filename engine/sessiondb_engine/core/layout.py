"""Where everything is stored. These numbers are the stored format: add to them, never change one.

A key is (namespace, space, …). A commit costs by the pages it dirties, so rows that one append
writes are neighbours: the feed's end, the counters and the front of the session order in one
place, and a session's newest message and its record in another.
"""

from enum import IntEnum
from functools import lru_cache

from .keys import pack, read_number

STORE_HEADER_KEY = pack(0)


class Space(IntEnum):
    """The second part of every key."""

    REQUEST = 10
    REQUEST_BY_EXPIRY = 11
    CONSUMER = 12
    CONSUMER_BY_REVISION = 13
    GARBAGE = 14
    SETTINGS = 15
    TOKEN = 16
    EVENT = 20
    COUNTER = 21
    SESSION_ORDER = 22
    SESSION_BY_ID = 30
    SESSION_BY_ROLE = 31
    FORK_BY_ROOT = 32
    VALUE = 40
    VALUE_BY_EXPIRY = 41
    LESSON_SCOPE = 50
    INSIGHT = 51
    CONVENTION = 52
    FAILURE = 53
    LESSON_INDEX = 54
    USAGE_CALL = 60
    SPEND = 61
    TOOL_PROFILE = 62
    USAGE_INDEX = 63
    LIVE_INDEX = 70
    LEASE = 80
    LEASE_INDEX = 81
    FINISHED_LEASE = 82
    RULE = 83
    TASK_HISTORY = 84
    # Followed by the number of a session or a segment, then a Part.
    NUMBERED = 200


class Part(IntEnum):
    """What follows a number. A session's first segment has the session's number."""

    # A segment's rows, which outlive the session for as long as a fork holds them.
    HOLDER = 1
    MESSAGE_BY_ID = 2
    SUMMARY = 3
    LOG_ONLY = 4
    # An immutable run of a view's spans, which forks share, and who refers to it.
    CHUNK = 5
    CHUNK_USER = 6
    MESSAGE = 9
    # A session's rows.
    SESSION = 10
    HOLD = 11
    SPAN = 12
    CHUNK_USE = 13
    # Format 1's whole task state. Its first edit turns it into the TASK_ rows below.
    TASKS = 20
    FEEDBACK = 21
    AUTO_CONTINUE = 22
    TASK_HEAD = 23
    TASK_ROW = 24
    TASK_READINESS = 25
    TASK_INDEX = 26
    ANCHORS = 30
    SNAPSHOT = 31
    COMPACTION = 32
    VALUE = 40
    # What a session's deduplicated values are made of, and how often each is used.
    VALUE_CHUNK = 41
    VALUE_CHUNK_USES = 42
    TIMELINE = 50
    TIMELINE_EVENT = 51
    TIMELINE_INDEX = 52
    COST = 60
    COST_ROW = 61
    TOOL_CALL = 62
    TOOL_PROFILE = 63
    SAVINGS = 64
    TRACKER = 65
    TRACKED_FILE = 66
    ACCOUNTING_INDEX = 67
    LIVE_STATE = 70
    LEASE = 80
    LEASE_INDEX = 81
    STEP = 82
    STEP_INDEX = 83


class Counter(IntEnum):
    # The newest event. Revisions are drawn from here, so none is ever used twice.
    REVISION = 1
    # The newest event that has been trimmed.
    TRIMMED_REVISION = 2
    # The last number given to a session, a segment or a piece of garbage.
    NUMBER = 3
    # The stamp of the newest trimmed event, which cursors at its revision still carry.
    TRIMMED_STAMP = 4
    # How often an owner or the namespace was erased. A cached search index is rebuilt if it rises.
    ERASURES = 5
    # The newest fencing token.
    LEASE_TOKEN = 6
    # One bit for each kind of event that a rule guards.
    RULED_KINDS = 7
    SESSIONS = 10
    MESSAGES = 11
    TOOL_CALLS = 12
    TOOL_RESULTS = 13
    # Only in a namespace that has been given a quota. See quotas.py.
    MAX_BYTES = 20
    BASE_BYTES = 21
    GROWN_BYTES = 22
    EXCESS_BYTES = 23


# Rows here hold the key of the record that they point to.
INDEX_SPACES = frozenset(
    {
        Space.REQUEST_BY_EXPIRY,
        Space.CONSUMER_BY_REVISION,
        Space.SESSION_ORDER,
        Space.SESSION_BY_ID,
        Space.SESSION_BY_ROLE,
        Space.FORK_BY_ROOT,
        Space.VALUE_BY_EXPIRY,
        Space.LESSON_INDEX,
        Space.USAGE_INDEX,
        Space.LIVE_INDEX,
        Space.LEASE_INDEX,
    }
)
INDEX_PARTS = frozenset(
    {
        Part.HOLDER,
        Part.MESSAGE_BY_ID,
        Part.SUMMARY,
        Part.LOG_ONLY,
        Part.CHUNK_USER,
        Part.TIMELINE_INDEX,
        Part.ACCOUNTING_INDEX,
        Part.TASK_INDEX,
        Part.LEASE_INDEX,
        Part.STEP_INDEX,
    }
)


_NUMBERED = pack(Space.NUMBERED)


@lru_cache(maxsize=4096)
def numbered(number: int, part: Part) -> bytes:
    return _NUMBERED + pack(number, part)


def number_in(key: bytes) -> int:
    """The session or segment that a numbered key belongs to."""
    return read_number(key, len(_NUMBERED))


def session_rows(number: int) -> tuple[bytes, bytes]:
    """The range of everything that dies with a session."""
    return numbered(number, Part.SESSION), pack(Space.NUMBERED, number + 1)
