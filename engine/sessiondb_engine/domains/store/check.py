"""The integrity checker. It streams the rows, and reports every fault that it finds."""

import collections
import time
from collections.abc import Iterator
from contextlib import suppress

from sessiondb_engine.core import quotas
from sessiondb_engine.core.checks import RECORD_CHECKS
from sessiondb_engine.core.keys import KeyPart, pack, unpack
from sessiondb_engine.core.layout import (
    INDEX_PARTS,
    INDEX_SPACES,
    STORE_HEADER_KEY,
    Counter,
    Part,
    Space,
)
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.tables import table_of
from sessiondb_engine.core.txn import EVENTS, ReadTxn, namespaces_in
from sessiondb_engine.errors import DataLoss
from sessiondb_engine.storage.damage import DAMAGED, scanning_past_damage
from sessiondb_engine.storage.interface import Row, Snapshot
from sessiondb_proto.stored.v1.records_pb2 import Span
from sessiondb_proto.v1.store_pb2 import CheckRequest, CheckResponse
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..access.records import check_tokens
from ..sessions.records import SESSIONS
from ..transcripts import segments
from ..transcripts.garbage import GARBAGE

_MAX_FAULTS_LISTED = 1_000
_MAX_KEY_CHARACTERS = 300
_BAD_CHECKSUM = "is damaged: it does not match its checksum"
_GARBLED_KEY = "is damaged: its key does not match its checksum, or is out of place"
_COUNTED = (Counter.SESSIONS, Counter.MESSAGES, Counter.TOOL_CALLS, Counter.TOOL_RESULTS)


@operation
def check(txn: ReadTxn, request: CheckRequest) -> CheckResponse:
    response = CheckResponse()
    with scanning_past_damage() as garbled_keys:
        _check_rows(txn, request, response)
    for key in sorted(garbled_keys):
        namespace, rest = split_namespace(key)
        # What lies just outside the namespace is not this caller's to see.
        shown = rest if request.all_namespaces or namespace == txn.namespace else b""
        _report(response, namespace if shown else txn.namespace, shown, _GARBLED_KEY)
    return response


def check_all(snapshot: Snapshot) -> CheckResponse:
    return check(ReadTxn(snapshot, "", time.time_ns()), CheckRequest(all_namespaces=True))


def is_index_entry(parts: tuple[KeyPart, ...]) -> bool:
    is_numbered = len(parts) > 2 and parts[0] == Space.NUMBERED
    return parts[2] in INDEX_PARTS if is_numbered else parts[0] in INDEX_SPACES


def split_namespace(key: bytes) -> tuple[str, bytes]:
    """The namespace is empty for a row of the store as a whole, and for a garbled key."""
    with suppress(ValueError):
        (namespace,) = unpack(key[: key.index(0) + 1])
        if isinstance(namespace, str):
            return namespace, key.removeprefix(pack(namespace))
    return "", key.removeprefix(STORE_HEADER_KEY)


def _check_rows(txn: ReadTxn, request: CheckRequest, response: CheckResponse) -> None:
    for namespace in namespaces_in(txn.snapshot) if request.all_namespaces else [txn.namespace]:
        checker = _Checker(ReadTxn(txn.snapshot, namespace, txn.now_ns))
        for key, problem in checker.faults():
            _report(response, namespace, key, problem)
        response.checked_rows += checker.rows
    if request.all_namespaces:
        for key, token_problem in check_tokens(txn):
            response.checked_rows += 1
            if token_problem:
                _report(response, "", key, token_problem)


def _report(response: CheckResponse, namespace: str, key: bytes, problem: str) -> None:
    response.fault_count += 1
    if len(response.faults) < _MAX_FAULTS_LISTED:
        response.faults.add(namespace=namespace, key=describe_key(key), problem=problem)


class _Checker:
    def __init__(self, txn: ReadTxn) -> None:
        self.rows = 0
        self._txn = txn
        self._is_whole = True
        self._counts: collections.Counter[Counter] = collections.Counter()
        self._next_event = (self._counter(Counter.TRIMMED_REVISION) or 0) + 1
        self._discarded_sessions: set[int] = set()
        self._discarded_spans: dict[int, list[Span]] = {}
        # What is known about the number whose rows are being read.
        self._number = 0
        self._unheld: list[Span] = []
        self._has_session = False

    def faults(self) -> Iterator[tuple[bytes, str]]:
        def try_alone(row: Row) -> list[str]:
            return list(_Checker(self._txn)._check_row(*row))

        for key, stored in reading_ahead(self._txn, self._txn.scan(b""), try_alone):
            self.rows += 1
            if stored is DAMAGED:
                self._is_whole = False
                yield key, _BAD_CHECKSUM
                continue
            try:
                yield from ((key, problem) for problem in self._check_row(key, stored))
            except (DataLoss, IndexError, ValueError):
                yield key, "cannot be read, or leads to a row that cannot"
        self._counts[Counter.REVISION] = self._next_event - 1
        for counter in (Counter.REVISION, *_COUNTED):
            if (stated := self._counter(counter)) not in (self._counts[counter], None):
                problem = f"is {stated}, but the rows give {self._counts[counter]}"
                yield pack(Space.COUNTER, counter), f"{counter.name.lower()} {problem}"
        yield from self._check_size()

    def _check_size(self) -> Iterator[tuple[bytes, str]]:
        with suppress(DataLoss):  # The scan has reported that.
            stated = quotas.counted_size(self._txn) if self._is_whole else None
            if stated is not None and stated != (found := quotas.measure(self._txn)):
                yield quotas.BASE_KEY, f"size_bytes is {stated}, but the rows give {found}"

    def _counter(self, counter: Counter) -> int | None:
        """None if its row is damaged, which the scan reports."""
        with suppress(DataLoss):
            return self._txn.counter(counter)
        return None

    def _check_row(self, key: bytes, stored: bytes) -> Iterator[str]:
        parts = unpack(key)
        is_numbered = len(parts) > 2 and parts[0] == Space.NUMBERED
        if is_numbered:
            yield from self._check_ownership(int(parts[1]), parts[2])
        if is_index_entry(parts):
            yield from self._check_index_entry(key, stored)
        elif parts[0] != Space.COUNTER:
            yield from self._check_record(key, parts, stored)

    def _check_ownership(self, number: int, part: KeyPart) -> Iterator[str]:
        if number != self._number:
            self._number = number
            self._has_session = self._txn.get(SESSIONS.key(number)) is not None
            self._unheld = segments.unheld(self._txn, segments.whole(number))
            if number > self._txn.counter(Counter.NUMBER):
                yield "has a number that was never given out"
        is_sessions = int(part) >= Part.SESSION
        if is_sessions and not self._has_session and number not in self._discarded_sessions:
            yield "belongs to no session, and is not waiting to be reclaimed"

    def _check_index_entry(self, key: bytes, target: bytes) -> Iterator[str]:
        table = table_of(target)
        record = table and self._txn.load(table, target)
        if table is None or record is None:
            yield f"points to {describe_key(target)}, which is missing"
        elif table.index is None or key not in table.index(target, record):
            yield f"points to {describe_key(target)}, which does not belong under it"

    def _check_record(self, key: bytes, parts: tuple[KeyPart, ...], stored: bytes) -> Iterator[str]:
        table = table_of(key)
        if table is None:
            yield "is of no known kind"
            return
        record = table.decode(stored)
        for entry in table.index(key, record) if table.index else ():
            if self._txn.get(entry) != key:
                yield f"is missing from the index at {describe_key(entry)}"
        # What a deleted session has left behind may be half reclaimed.
        if self._has_session or parts[0] != Space.NUMBERED:
            for check_record in RECORD_CHECKS.get(table, ()):
                yield from check_record(self._txn, key, record)
        if table is SESSIONS:
            self._counts[Counter.SESSIONS] += 1
        elif table is segments.MESSAGES:
            yield from self._check_message(record, int(parts[-1]))
        elif table is EVENTS:
            if parts[-1] != self._next_event:
                yield f"follows a gap in the feed from revision {self._next_event}"
            self._next_event = int(parts[-1]) + 1
        elif table is GARBAGE:  # These sort before the rows that they excuse.
            self._discarded_sessions.add(record.session_number)
            self._discarded_spans.setdefault(record.span.segment, []).append(record.span)

    def _check_message(self, message: Message, seq: int) -> Iterator[str]:
        self._counts.update(segments.tally([message]))
        if message.seq != seq:
            yield f"holds the message with sequence number {message.seq}"

        def has_it(spans: list[Span]) -> bool:
            return any(span.first_seq <= seq < span.end_seq for span in spans)

        if has_it(self._unheld) and not has_it(self._discarded_spans.get(self._number, [])):
            yield "is held by no session, and is not waiting to be reclaimed"


def describe_key(key: bytes) -> str:
    try:
        parts = unpack(key)
    except ValueError:
        return key.hex()[:_MAX_KEY_CHARACTERS]
    words = [repr(part) for part in parts]
    if parts and parts[0] in list(Space):
        words[0] = Space(int(parts[0])).name.lower()
    if len(parts) > 2 and parts[0] == Space.NUMBERED and parts[2] in list(Part):
        words[2] = Part(int(parts[2])).name.lower()
    return "/".join(words)[:_MAX_KEY_CHARACTERS]
