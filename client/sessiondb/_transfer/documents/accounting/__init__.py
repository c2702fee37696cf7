"""The JSON of hawk's costs and tool calls, and of Prism's ledger and tracker, in and out."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sessiondb._client import Client

from . import hawk, prism
from .documents import Imported


@dataclass(frozen=True)
class Format:
    """`load` is all or nothing. Given no session's id, it goes by the file's."""

    what: str
    load: Callable[[Client, Path, str | None, bool], Imported]
    save: Callable[[Client, Path, str], None]


COST = Format("cost", hawk.load_cost, hawk.save_cost)
TOOL_CALLS = Format("tool calls", hawk.load_tool_calls, hawk.save_tool_calls)
SAVINGS = Format("savings", prism.load_savings, prism.save_savings)
TRACKER = Format("tracked files", prism.load_tracker, prism.save_tracker)
