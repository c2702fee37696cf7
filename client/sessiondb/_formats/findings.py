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
    # Its beginning is in a file that is missing, so a later import may have to insert that.
    is_incomplete: bool = False

    def __post_init__(self) -> None:
        self.family = self.family or self.id


@dataclass(frozen=True)
class Entry:
    """A message. Its id must be the same each time that the source is read."""

    session: SessionDraft
    line: int
    # `id` and `role`, and any other field of a Message.
    fields: Fields

    def __post_init__(self) -> None:
        for name, default in (("content", ""), ("timestamp", None), ("metadata", {})):
            self.fields.setdefault(name, default)


@dataclass(frozen=True)
class Rewind:
    """Changes the live view and not the log. `LiveView` makes these."""

    session: SessionDraft
    line: int
    # The same each time that the source is read, so that it is applied once.
    name: str
    # The ids of the messages that leave.
    withdrawn: tuple[str, ...]
    # Those that the view then ends with, wherever they were.
    ending: tuple[str, ...]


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
class Note:
    """Something that the user should know, though nothing failed."""

    line: int
    message: str


@dataclass(frozen=True)
class StatedTotal:
    """What the file says that the session has used so far, with its subagents."""

    session: SessionDraft
    line: int
    tokens: int
    cost_usd: float = 0


@dataclass(frozen=True)
class Mistake:
    """A session that the first release made of this file, and should not have."""

    line: int
    session_id: str


@dataclass(frozen=True)
class UnknownType:
    name: str


@dataclass(frozen=True)
class Exported:
    """A line of one of our own exports: its kind, and the protobuf message that it holds."""

    line: int
    kind: str
    record: Any


Storable = Entry | Rewind | Original | Title | ModelCall | ToolUse
Finding = Storable | Turn | Exported | Damage | Note | StatedTotal | Mistake | UnknownType
