"""Which session a Codex rollout is, and where that came from."""

import re
from typing import Any, NamedTuple

from sessiondb_engine.limits import MAX_ID_BYTES
from sessiondb_engine.providers.json_values import fingerprint, object_at, text_at

from ..files.source import Head

_ID_IN_NAME = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Header(NamedTuple):
    id: str
    cwd: str
    git_branch: str
    forked_from: str
    spawned_by: str
    # The rollout that holds the earlier turns, and the ordinal at which they end there.
    base_id: str
    base_end: int
    # For a subagent: lines before this ordinal may be copies of its parent's.
    own_start: int


def is_old_header(line: dict[str, Any]) -> bool:
    return line.keys() >= {"id", "timestamp"} and line.keys().isdisjoint({"type", "role"})


def read_header(head: Head) -> Header:
    meta: Any = next(filter(None, map(_meta_in, head.objects)), {})
    session_id = _id_at(meta, "id")
    named = _ID_IN_NAME.search(head.path.name)
    # In a fork whose own header is damaged, the first that can be read is its parent's.
    if named and named[0] != session_id and not (session_id and head.starts_whole):
        meta, session_id = {}, named[0]
    session_id = session_id or f"codex-{fingerprint(head.objects[:1])[:16]}"
    forked_from = _id_at(meta, "forked_from_id")
    spawned_by = _id_at(meta, "parent_thread_id") or _id_at(
        meta, "source", "subagent", "thread_spawn", "parent_thread_id"
    )
    return Header(
        id=session_id,
        cwd=text_at(meta, "cwd"),
        git_branch=text_at(meta, "git", "branch"),
        forked_from="" if forked_from == session_id else forked_from,
        spawned_by="" if spawned_by == session_id else spawned_by,
        base_id=_id_at(meta, "history_base", "thread_id"),
        base_end=ordinal_of(object_at(meta, "history_base"), "end_ordinal_exclusive"),
        own_start=ordinal_of(object_at(meta), "subagent_history_start_ordinal"),
    )


def ordinal_of(line: dict[str, Any], key: str = "ordinal") -> int:
    """A line's place in its thread, counted across files. Older lines have none, which gives 0."""
    ordinal = line.get(key)
    return ordinal if type(ordinal) is int else 0


def _meta_in(line: dict[str, Any]) -> Any:
    if line.get("type") == "session_meta":
        return line.get("payload")
    return line if is_old_header(line) else None


def _id_at(meta: Any, *path: str) -> str:
    """Nothing, if the store could not take it for an id."""
    text = text_at(meta, *path).strip()
    return text if len(text.encode(errors="surrogatepass")) <= MAX_ID_BYTES else ""
