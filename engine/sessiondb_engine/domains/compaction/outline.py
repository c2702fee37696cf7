"""What a strategy decides: the new live view, in terms of the old one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sessiondb_proto.v1.compaction_pb2 import CompactedBlock
from sessiondb_proto.v1.transcripts_pb2 import Message

# The index of a message that stays, or a new message.
Piece = int | Message


@dataclass
class Outline:
    pieces: list[Piece]
    # 0 if there was nothing to fold.
    folded_count: int
    summary: str = ""
    blocks: list[CompactedBlock] = field(default_factory=list)
    preserved_count: int = 0

    def messages(self, old: Sequence[Message]) -> list[Message]:
        return [old[piece] if isinstance(piece, int) else piece for piece in self.pieces]


def unchanged(old: Sequence[Message]) -> Outline:
    return Outline(list(range(len(old))), folded_count=0)
