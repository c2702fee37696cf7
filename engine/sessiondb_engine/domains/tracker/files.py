"""A session's tracked files, in order of use."""

from collections.abc import Iterator
from itertools import islice

from sessiondb_engine import limits
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import end_of, read_number
from sessiondb_engine.core.layout import Part, number_in
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_short, require_text
from sessiondb_proto.stored.v1.accounting_pb2 import TrackedFileRecord, TrackerRecord
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.tracker_pb2 import TrackedFile, Tracker

from ..costs.indexes import Facet, index_key
from ..sessions.records import SESSIONS

DEFAULT_MAX_FILES = 50_000
HIGHEST_MAX_FILES = 1_000_000
MAX_PATH_BYTES = 8 * limits.KIB
MAX_ENTRY_BYTES = 1 * limits.MIB

# Forgetting only moves a mark. Each write then removes this many of the rows behind it.
_ROWS_REMOVED_PER_WRITE = 100


def _turn_key(number: int, *turn: int) -> bytes:
    return index_key(Facet.FILE_BY_TURN, number, *turn)


TRACKERS = Table(Part.TRACKER, TrackerRecord)
# Keyed by session and path.
FILES = Table(
    Part.TRACKED_FILE, TrackedFileRecord, lambda key, entry: [_turn_key(number_in(key), entry.turn)]
)


def read_path(path: str, field: str = "path") -> str:
    require_text(path, field)
    limits.require_within(len(path.encode()), MAX_PATH_BYTES, field, "bytes", "Use a shorter one.")
    return path.replace("\\", "/")


class Files:
    def __init__(self, txn: ReadTxn, record: SessionRecord) -> None:
        self.record = record
        self._reader = txn
        self._head = txn.load(TRACKERS, TRACKERS.key(record.number)) or TrackerRecord()

    def size(self) -> Tracker:
        head = self._head
        return Tracker(file_count=head.file_count, max_files=head.max_files or DEFAULT_MAX_FILES)

    def find(self, path: str) -> TrackedFileRecord | None:
        entry = self._reader.load(FILES, FILES.key(self.record.number, path))
        return entry if entry and entry.turn > self._head.forgotten_turn else None

    def turns(self, before: int = 0, newest_first: bool = False) -> Iterator[tuple[int, bytes]]:
        """The turn and key of each file, or of those before some turn."""
        number = self.record.number
        prefix = _turn_key(number)
        start = _turn_key(number, self._head.forgotten_turn + 1)
        end = _turn_key(number, before) if before else end_of(prefix)
        entries = self._reader.scan(start, max(start, end), newest_first)
        return ((read_number(entry, len(prefix)), key) for entry, key in entries)


class FilesEditor(Files):
    """Make the changes, then call `close`."""

    def __init__(self, txn: WriteTxn, record: SessionRecord) -> None:
        super().__init__(txn, record)
        self._txn = txn

    def is_most_recent(self, entry: TrackedFileRecord) -> bool:
        return entry.turn == self._head.last_turn

    def put_first(self, entry: TrackedFileRecord) -> None:
        """Stores a file as the most recent. One that has no turn yet is new."""
        self._head.file_count += not entry.turn
        self._head.last_turn += 1
        entry.turn = self._head.last_turn
        self.put(entry)

    def put(self, entry: TrackedFileRecord) -> None:
        file = entry.file
        require_short(file.content_hash, "content_hash")
        require_short(file.disclosure_level, "disclosure_level")
        advice = "Give fewer symbols, or shorter hashes."
        limits.require_within(file.ByteSize(), MAX_ENTRY_BYTES, "The file's entry", "bytes", advice)
        self._txn.save(FILES, FILES.key(self.record.number, file.path), entry)

    def resize(self, max_files: int) -> None:
        self._head.max_files = max_files
        self._evict()

    def forget_all(self) -> None:
        self._head.forgotten_turn = self._head.last_turn
        self._head.file_count = 0

    def close(self, old: TrackedFile | Tracker | None, new: TrackedFile | Tracker) -> None:
        txn, number = self._txn, self.record.number
        self._evict()
        forgotten = txn.scan(_turn_key(number), _turn_key(number, self._head.forgotten_turn + 1))
        for _, key in list(islice(forgotten, _ROWS_REMOVED_PER_WRITE)):
            txn.remove(FILES, key, txn.follow(FILES, key))
        txn.save(TRACKERS, TRACKERS.key(number), self._head)
        kind = feed_pb2.EVENT_KIND_TRACKER_CHANGED
        txn.publish(feed_pb2.Event(kind=kind, session_id=self.record.session.id), old, new)

    def _evict(self) -> None:
        size = self.size()
        if (excess := size.file_count - size.max_files) > 0:
            self._head.forgotten_turn, _ = next(islice(self.turns(), excess - 1, None))
            self._head.file_count = size.max_files


@checks(TRACKERS)
def _check_count(txn: ReadTxn, key: bytes, head: TrackerRecord) -> Iterator[str]:
    files = Files(txn, txn.follow(SESSIONS, SESSIONS.key(number_in(key))))
    turns = [turn for turn, _ in files.turns()]
    if len(turns) != head.file_count:
        yield f"counts {head.file_count} files, but has {len(turns)}"
    if max(turns, default=0) > head.last_turn:
        yield "has a file with a turn that was never given out"
