"""A compaction in the source becomes a snapshot, as the store's own compactions do."""

from typing import Any

from sessiondb._formats.findings import Fields
from sessiondb_engine.limits import MAX_SNAPSHOT_BYTES

# A value under this marks each compaction that has its snapshot.
COMPACTIONS_KEY = ("import", "compactions")

# A character takes four bytes at most.
_SUMMARY_CHARACTERS = MAX_SNAPSHOT_BYTES // 4


def is_compaction(message: Fields) -> bool:
    return message.get("kind") == "summary" or "compacted" in message["metadata"]


def as_snapshot(summary: str, at: Any) -> Fields:
    return {"summary": summary[:_SUMMARY_CHARACTERS], "created_at": at}
