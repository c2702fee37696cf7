"""Collects every row of a damaged folder that its checksum still vouches for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sessiondb_engine.errors import DataLoss

from ..interface import Row
from . import files
from .data_file import DataFile
from .journal import FIRST_RECORD, Header, Journal, offset_after
from .pages import Pages, Root
from .rebuilding import in_chunks, put_rows
from .rows import CHECKSUM_BYTES, POSITION_KEY, Position, is_sound, parse_position


@dataclass
class Findings:
    damaged_keys: list[bytes] = field(default_factory=list)
    # On pages that are garbled or cut off, so that not even their keys are known.
    unreachable_rows: int = 0
    lost_commits: int = 0
    is_journal_unreadable: bool = False


def collect(store: Path, into: DataFile) -> Findings:
    """Nobody may be writing to the store. It is only read."""
    findings = Findings(is_journal_unreadable=True)
    journal, header = None, Header()
    with suppress(DataLoss):
        journal = Journal(store, read_only=True, of_any_size=True)
    try:
        with suppress(DataLoss):
            header = journal.header() if journal else header
            findings.is_journal_unreadable = journal is None
        position = _copy_rows(store, header, into, findings)
        sequence = _replay(journal, position, header, into) if journal else header.sequence
        findings.lost_commits = max(0, header.sequence - sequence)
    finally:
        if journal:
            journal.close()
    return findings


def _copy_rows(store: Path, header: Header, into: DataFile, findings: Findings) -> Position | None:
    def sound_rows(root: Root) -> Iterator[Row]:
        for key, stored in pages.rows(root):
            if len(stored) >= CHECKSUM_BYTES and is_sound(key, stored):
                yield key, stored[:-CHECKSUM_BYTES]
            else:
                damaged.append(key)

    def position_of(root: Root) -> Position | None:
        return next((parse_position(v) for k, v in sound_rows(root) if k == POSITION_KEY), None)

    with open(store / files.DATA_FILE, "rb") as file:
        pages, damaged = Pages(file.fileno()), findings.damaged_keys
        # Damage can make the earlier of LMDB's two commits look like the later.
        positions = {root: position_of(root) for root in pages.roots()}
        if not positions:
            raise _hopeless(store)
        current = (root for root, at in positions.items() if at and at[0] == header.generation)
        root = next(current, max(positions))
        damaged.clear()
        for chunk in in_chunks(sound_rows(root)):
            put_rows(into, chunk, append=False)
    kept = into.count_rows()
    if not kept:
        raise _hopeless(store)
    findings.unreachable_rows = max(0, root.rows - kept - len(damaged))
    return positions[root]


def _replay(journal: Journal, position: Position | None, header: Header, into: DataFile) -> int:
    """Up to the first record that is garbled, as later ones build on it. Returns how far it got."""
    if position is None:
        first = journal.first_sequence(header.generation)
        if first is None or header.checkpoint:
            return header.sequence
        position = Position(header.generation, first - 1)
    changes: dict[bytes, bytes | None] = {}
    offset, sequence = FIRST_RECORD, position.sequence
    while record := journal.read(offset, position.generation, sequence + 1):
        changes |= record.changes
        offset, sequence = offset_after(offset, record.stored), sequence + 1
    into.write(lambda _: changes)
    return sequence


def _hopeless(store: Path) -> DataLoss:
    return DataLoss(
        "NOTHING_TO_SALVAGE",
        f"No row of the store at {store} can be found and trusted: the pages that lead to all "
        "others are garbled, or it has format 1, which has no checksums. Restore it from a backup.",
    )
