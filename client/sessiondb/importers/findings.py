"""What a format finds in a file. Formats produce these, and the writer stores them."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

# The fields of a Message, as the client takes them.
Fields = dict[str, Any]


@dataclass(eq=False)
class SessionDraft:
    """A session as its source describes it. A format may add labels as it reads on."""

    id: str
    labels: dict[str, str] = field(default_factory=dict)
    spawned_by: str = ""


@dataclass(frozen=True)
class Entry:
    """A message. Its id must be the same each time that the source is read."""

    session: SessionDraft
    line: int
    fields: Fields


@dataclass(frozen=True)
class Original:
    """Source text that is no message, and is kept beside the transcript."""

    session: SessionDraft
    line: int
    text: str
    format: str


class TitleRank(IntEnum):
    NONE = 0
    PROMPT = 1
    SUMMARY = 2
    GENERATED = 3
    CUSTOM = 4


@dataclass(frozen=True)
class Title:
    """A candidate. The highest rank wins, and within it the highest position."""

    session: SessionDraft
    line: int
    text: str
    rank: TitleRank
    position: int = 0


@dataclass(frozen=True)
class Damage:
    line: int
    message: str


@dataclass(frozen=True)
class UnknownType:
    name: str


Storable = Entry | Original | Title
Finding = Storable | Damage | UnknownType
