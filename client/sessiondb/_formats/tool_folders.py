"""Where agents keep their transcripts, among the settings, logs and secrets that they also keep."""

import os
import re
from collections.abc import Set
from pathlib import Path
from typing import NamedTuple

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_BESIDE_CLAUDE_SESSIONS = {
    *("memory", "tiny_memory", "bagel", "cloud-snapshots"),
    *("sessions-index.json", "bridge-pointer.json", ".session-aliases"),
}


class _Home(NamedTuple):
    # Its usual place under the user's home, and the variable that moves it.
    place: str
    variable: str
    # Where it has transcripts.
    patterns: tuple[str, ...]
    # Names that tell it when it has been copied or moved.
    marks: frozenset[str]
    # Where it is under the folder that the variable names.
    within: str = ""


_HOMES = (
    _Home(".claude", "CLAUDE_CONFIG_DIR", ("projects",), frozenset({"shell-snapshots", "statsig"})),
    _Home(
        ".codex",
        "CODEX_HOME",
        ("sessions", "archived_sessions"),
        frozenset({"session_index.jsonl", "archived_sessions", "installation_id"}),
    ),
    _Home(
        ".gemini",
        "GEMINI_CLI_HOME",
        ("tmp/*/chats",),
        frozenset({"google_accounts.json"}),
        ".gemini",
    ),
    _Home(".copilot", "COPILOT_HOME", ("session-state",), frozenset({"session-state"})),
    _Home(".pi/agent", "PI_CODING_AGENT_DIR", ("sessions",), frozenset()),
)


def installed_folders() -> list[Path]:
    """The folders of transcripts that this user's agents have."""
    found = []
    for home in _HOMES:
        moved = os.environ.get(home.variable)
        folder = Path(moved, home.within).expanduser() if moved else Path.home() / home.place
        found += _matching(folder, home.patterns)
    return found


def worth_reading(folder: Path, names: Set[str]) -> list[Path]:
    """What to look at in a folder: everything, unless it is a tool's own."""
    for home in _HOMES:
        is_home = folder.absolute().match(home.place) or not home.marks.isdisjoint(names)
        if is_home and (found := _matching(folder, home.patterns)):
            return found
    if folder.name == ".pi" and "agent" in names:
        names = {"agent"}
    elif folder.absolute().match(".gemini/tmp"):
        return _matching(folder, ("*/chats",))
    elif names & {"logs.json", ".project_root"} and "chats" in names:
        names = {"chats"}
    elif "workspace.yaml" in names and ("events.jsonl" in names or _UUID.fullmatch(folder.name)):
        names &= {"events.jsonl"}
    elif names & {"chat.html", "user.json"} and (
        found := _matching(folder, ("conversations*.json",))
    ):
        return found
    elif _UUID.fullmatch(folder.name) and _is_claude_session(folder, names):
        names &= {"subagents"}
    elif _is_claude_project(folder, names):
        names -= _BESIDE_CLAUDE_SESSIONS
    elif folder.parent.parent.name == "subagents" and folder.parent.name == "workflows":
        names -= {"journal.jsonl"}
    return [folder / name for name in sorted(names)]


def _is_claude_session(folder: Path, names: Set[str]) -> bool:
    return bool(names & {"subagents", "tool-results"}) or os.path.exists(f"{folder}.jsonl")


def _is_claude_project(folder: Path, names: Set[str]) -> bool:
    is_named_so = folder.name.startswith("-") or folder.parent.match(".claude/projects")
    return is_named_so or any(_UUID.fullmatch(name.removesuffix(".jsonl")) for name in names)


def _matching(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(folder.glob(pattern))]
