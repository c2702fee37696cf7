"""Finding, listing and editing tracked files."""

from itertools import islice

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import masked_fields
from sessiondb_proto.stored.v1.accounting_pb2 import TrackedFileRecord
from sessiondb_proto.v1 import tracker_pb2 as pb

from ..costs.amounts import require_amounts
from ..costs.recording import require_replace
from ..sessions.records import load_session
from .files import DEFAULT_MAX_FILES, FILES, HIGHEST_MAX_FILES, Files, FilesEditor, read_path

_AMOUNTS = ("token_distance_at_send", "context_used_at_send", "access_count")


@operation
def lookup_file(txn: WriteTxn, request: pb.LookupFileRequest) -> pb.FileLookup:
    files = FilesEditor(txn, load_session(txn, request.session_id))
    entry = files.find(read_path(request.path))
    if entry and not files.is_most_recent(entry):
        files.put_first(entry)
        files.close(entry.file, entry.file)
    return _compare(entry, request.content_hash)


@operation
def peek_file(txn: ReadTxn, request: pb.PeekFileRequest) -> pb.FileLookup:
    files = Files(txn, load_session(txn, request.session_id))
    return _compare(files.find(read_path(request.path)), request.content_hash)


def _compare(entry: TrackedFileRecord | None, content_hash: str) -> pb.FileLookup:
    if entry is None:
        return pb.FileLookup()
    matches = entry.file.content_hash == content_hash
    return pb.FileLookup(found=True, hash_matches=matches, file=entry.file)


@operation
def update_tracked_file(txn: WriteTxn, request: pb.UpdateTrackedFileRequest) -> pb.TrackedFile:
    names = masked_fields(request, never={"session_id", "path"})
    files = FilesEditor(txn, load_session(txn, request.session_id))
    entry = files.find(read_path(request.path))
    if entry is None:
        return pb.TrackedFile()
    old, file = clone(entry.file), entry.file
    if "context_used_at_send" in names and request.context_used_at_send > 0:
        file.context_used_at_send = request.context_used_at_send
    if "symbol_hashes" in names:
        file.symbol_hashes.clear()
        file.symbol_hashes.update(request.symbol_hashes)
    if file != old:
        files.put(entry)
        files.close(old, file)
    return file


@operation
def list_tracked_files(
    txn: ReadTxn, request: pb.ListTrackedFilesRequest
) -> pb.ListTrackedFilesResponse:
    files = Files(txn, load_session(txn, request.session_id))
    # A position is a turn, and how many files the pages so far have held.
    before, listed = divmod(int.from_bytes(paging.read_token(txn, request) or b""), 1 << 64)
    turns = files.turns(before, newest_first=True)
    wanted = islice(turns, max(0, request.limit - listed) if request.limit > 0 else None)
    rows = (
        ((turn << 64 | count).to_bytes(16), txn.follow(FILES, key).file)
        for count, (turn, key) in enumerate(wanted, listed + 1)
    )
    return paging.answer(txn, request, pb.ListTrackedFilesResponse(), rows)


@operation
def get_tracker(txn: ReadTxn, request: pb.GetTrackerRequest) -> pb.Tracker:
    return Files(txn, load_session(txn, request.session_id)).size()


@operation
def resize_tracker(txn: WriteTxn, request: pb.ResizeTrackerRequest) -> pb.Tracker:
    max_files = request.max_files if request.max_files > 0 else DEFAULT_MAX_FILES
    limits.require_within(max_files, HIGHEST_MAX_FILES, "max_files", "files", "Ask for fewer.")
    files = FilesEditor(txn, load_session(txn, request.session_id))
    old = files.size()
    if max_files != old.max_files:
        files.resize(max_files)
        files.close(old, files.size())
    return files.size()


@operation
def reset_tracker(txn: WriteTxn, request: pb.ResetTrackerRequest) -> pb.Tracker:
    files = FilesEditor(txn, load_session(txn, request.session_id))
    old = files.size()
    if old.file_count:
        files.forget_all()
        files.close(old, files.size())
    return files.size()


@operation
def import_tracker(txn: WriteTxn, request: pb.ImportTrackerRequest) -> pb.Tracker:
    files = FilesEditor(txn, load_session(txn, request.session_id))
    old = files.size()
    by_path: dict[str, TrackedFileRecord] = {}
    for index, given in enumerate(request.files):
        require_amounts(given, _AMOUNTS, f"files[{index}].")
        entry = TrackedFileRecord(file=given)
        entry.file.path = read_path(given.path, f"files[{index}].path")
        by_path.setdefault(entry.file.path, entry)
    if old.file_count:
        require_replace(request.replace, files.record.session.id, "tracked files")
    if old.file_count or by_path:
        files.forget_all()
        read_together(txn, by_path, files.find)
        for entry in reversed(list(by_path.values())[: old.max_files]):
            files.put_first(entry)
        files.close(old, files.size())
    return files.size()
