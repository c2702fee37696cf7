"""The ids of the sessions that frameworks write. The TypeScript adapters have the same."""

from sessiondb_engine.providers.names import stored_name

__all__ = ["child_id", "scoped_id", "stored_name"]

# Four of these and their separators fit in an id.
_MAX_PART_BYTES = 240


def scoped_id(own_id: str, kind: str, *scope: str) -> str:
    """As in `trip@adk/app/user`. The framework's id is first, as commands take an id's start."""
    own = stored_name(own_id, without="@", max_bytes=_MAX_PART_BYTES)
    parts = (stored_name(part, without="/", max_bytes=_MAX_PART_BYTES) for part in scope)
    return f"{own}@{'/'.join([kind, *parts])}"


def child_id(parent_id: str, path: str) -> str:
    return f"{parent_id}/{stored_name(path, max_bytes=_MAX_PART_BYTES)}"
