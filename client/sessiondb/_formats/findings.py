"""What a format finds in a file. Formats produce these, and the writer stores them."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from sessiondb_engine.providers.usage import Call

# The fields of a Message, as the client takes them.
Fields = dict[str, Any]


@dataclass(eq=False)
class SessionDraft:
    """A session as its source describes it. A format may add labels as it reads on."""

    id: str
    labels: dict[str, str] = field(default_factory=dict)
    spawned_by: str = ""
    # For a fork: its parent and its first ancestor, neither of which need be in the store.
    forked_from: str = ""
    root_id: str = ""
    # The same for sessions that hold copies of one another's calls. By default its own id.
    family: str = ""

    def __post_init__(self) -> None:
        self.family = self.family or self.id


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


@dataclass(frozen=True)
class ModelCall:
    """The arguments of `record_usage`. Its `call_id` must be the same each time."""

    session: SessionDraft
    line: int
    fields: Fields
    call: Call
    # The model's, where the source gives it.
    context_window: int = 0


@dataclass(frozen=True)
class ToolUse:
    """The fields of a ToolCallRecord. The writer makes these from the entries."""

    session: SessionDraft
    line: int
    fields: Fields


@dataclass(frozen=True)
class Turn:
    """The agent began or ended its work on a prompt. Only its live state shows that."""

    session: SessionDraft
    is_running: bool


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
    # It is the last line, and its writer may yet finish it.
    is_unfinished: bool = False


@dataclass(frozen=True)
class UnknownType:
    name: str


@dataclass(frozen=True)
class Exported:
    """A line of one of our own exports: its kind, and the protobuf message that it holds."""

    line: int
    kind: str
    record: Any


Storable = Entry | Original | Title | ModelCall | ToolUse
Finding = Storable | Turn | Exported | Damage | UnknownType
