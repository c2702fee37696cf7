"""Sessions, each under the one that it was forked from or spawned by."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sessiondb.types import Session


def as_tree(sessions: Sequence[Session]) -> Iterator[tuple[int, Session]]:
    """Each with its depth, siblings in the order given. One whose parent is absent is a root."""
    present = {session.id for session in sessions}
    children: defaultdict[str, list[Session]] = defaultdict(list)
    roots: list[Session] = []
    for session in sessions:
        parent = session.parent_session_id or session.spawned_by
        (children[parent] if parent in present else roots).append(session)

    # A deleted parent's id can be used again, even by its own fork: such a ring has no root.
    for root in (*roots, *sessions):
        waiting = [(0, root)]
        while waiting:
            depth, session = waiting.pop()
            if session.id in present:
                present.remove(session.id)
                yield depth, session
                waiting += ((depth + 1, child) for child in reversed(children[session.id]))
