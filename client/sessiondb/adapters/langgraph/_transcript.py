"""Keeps a session's transcript and costs in step with its thread's latest checkpoint.

The transcript is the conversation as it went. It is joined to the state at the last message that
both have: what follows that in the transcript is popped, and what follows it in the state is
appended. So trimming old messages changes nothing, and going back in time drops the old branch.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice, takewhile
from typing import Any

from sessiondb._batch import Batch
from sessiondb._deferred import Deferred
from sessiondb._formats.messages import first_prompt
from sessiondb.types import Message, Value
from sessiondb_proto.v1.transcripts_pb2 import AppendMessagesResponse

from . import _messages, _rows
from ._commits import Step
from ._messages import FINGERPRINT, USUAL_CHANNEL, Chat, items_of, part, unpack
from ._rows import Checkpoint
from ._thread import Removed, Status, Tail, Thread

# How far back to look for the join, when the checkpoint follows straight on from the last.
_RECENT_MESSAGES = 100
_MOST_POPS = 500
_SUBGRAPH_MESSAGES = 64
_MESSAGES_PER_STEP = 100


class Follower:
    """Plans the requests that go with one checkpoint."""

    def __init__(
        self, thread: Thread, checkpoint: Checkpoint, serialized: bytes, is_copy: bool = False
    ) -> None:
        """A copy's calls were paid for by its source."""
        self._is_copy = is_copy
        self._thread = thread
        self._session_id = thread.session_id
        self._checkpoint = checkpoint
        self._state = unpack(checkpoint.encoding, serialized)
        # Of the messages that the last plan appends.
        self.message_count = 0
        self._time: datetime | None = None
        self._tail: Tail | None = None
        # What the last plan's requests answer.
        self._shown: Deferred[Value] | None = None
        self._appended: tuple[str, Deferred[AppendMessagesResponse]] | None = None

    def keep_time(self) -> None:
        """Dates messages and costs by the checkpoint, and not by the store's clock."""
        with suppress(TypeError, ValueError, KeyError):
            time = datetime.fromisoformat(self._state["ts"])
            self._time = time if time.tzinfo and 1970 < time.year < 2200 else None

    def plan(self, status: Status) -> list[Step]:
        checkpoint = self._checkpoint
        self.message_count = 0
        self._tail, self._shown, self._appended = status.tail, None, None
        items = _messages.conversation_in(part(self._state, "channel_values"))
        is_delta = items is None and USUAL_CHANNEL in part(self._state, "channel_versions")
        if checkpoint.namespace or checkpoint.id < status.shown_id:
            items = self._replayed(depth=1) if is_delta else items or []
            return list(self._usage(self._unrecorded(items)))

        is_next = status.shown_id in (checkpoint.parent_id, checkpoint.id) and bool(status.shown_id)
        steps: Iterable[Step]
        if items is not None:
            steps = self._follow(items, is_next)
        elif not is_delta:
            steps = [Step(lambda b: b.update_session(self._session_id, updated_at=self._time))]
        elif is_next:
            steps = self._extend() if status.shown_id != checkpoint.id else []
        else:
            steps = self._follow(self._replayed(depth=None), is_next=False)
        return [*steps, self._show(status)]

    def status_after(self, status: Status) -> Status:
        """Once the plan for this status has been committed."""
        if self._shown is None:
            return status
        tail = self._tail
        if self._appended:
            fingerprint, appended = self._appended
            tail = Tail(fingerprint, appended.result().revision)
        revision = self._shown.result().revision
        return status._replace(shown_id=self._checkpoint.id, shown_revision=revision, tail=tail)

    def _show(self, status: Status) -> Step:
        def add_to(batch: Batch) -> None:
            self._shown = batch.put_value(
                [_rows.ROOT, _rows.SHOWN],
                self._checkpoint.id.encode(),
                session_id=self._session_id,
                expected_revision=status.shown_revision,
            )

        return Step(add_to)

    def _follow(self, items: list[Any], is_next: bool) -> Iterator[Step]:
        last, revision = self._find_tail()
        new, is_joined = _since(items, last)
        if last is None:
            yield from self._name_after(new)
        if is_joined or last is None:
            yield from self._append(new, revision)
            return

        self._tail = None
        live, revision = self._live(last=_RECENT_MESSAGES if is_next else None)
        positions = {chat.fingerprint: position for position, chat in enumerate(new)}
        stale = list(takewhile(lambda m: _fingerprint(m) not in positions, reversed(live)))
        if len(stale) < len(live):
            new = new[positions[_fingerprint(live[-len(stale) - 1])] + 1 :]
        elif is_next:
            stale = []  # The state has moved on to other messages altogether.
        if not all(map(_fingerprint, stale)):
            stale = []  # Someone else has written there, and their messages are not ours to pop.
        if stale:
            yield self._unchanged_since(revision)
            if len(stale) > _MOST_POPS:
                yield Step(lambda batch: batch.clear_messages(self._session_id))
                new, _ = _since(items, None)
            else:
                yield from [Step(lambda batch: batch.pop_message(self._session_id))] * len(stale)
        yield from self._append(new, None if stale else revision)

    def _extend(self) -> Iterator[Step]:
        """A delta channel's news is what was written since the parent."""
        last, revision = self._find_tail()
        items = self._replayed(depth=1)
        new, is_joined = _since(items, last)
        everything, _ = _since(items, None) if is_joined else (new, False)
        # Without an id, a message that looks like the last one was simply said again.
        if is_joined and not everything[-len(new) - 1].fields.get("id"):
            new = everything
        if last is None:
            yield from self._name_after(new)
        yield from self._append(new, revision)

    def _replayed(self, depth: int | None) -> list[Any]:
        """What the ancestors wrote to the channel, on top of its last snapshot."""
        thread, checkpoint = self._thread, self._checkpoint
        runs: list[list[Any]] = []
        with suppress(Removed):
            lineage = thread.lineage(checkpoint.namespace, checkpoint.parent_id)
            for ancestor, writes in islice(lineage, depth):
                writes = [write for write in writes if write.channel == USUAL_CHANNEL]
                for write, data in reversed(list(zip(writes, thread.read(writes), strict=True))):
                    runs.append(items_of(unpack(write.encoding, data)))
                if depth is None:
                    state = unpack(ancestor.encoding, thread.read([ancestor])[0])
                    if USUAL_CHANNEL in (values := part(state, "channel_values")):
                        runs.append(items_of(values[USUAL_CHANNEL]))
                        break
        return [item for run in reversed(runs) for item in run]

    def _unrecorded(self, items: list[Any]) -> list[Chat]:
        """A subgraph's own calls cost money too, whether or not its parent sees their messages."""
        if not items:
            return []
        return _since(items, self._find_tail().fingerprint, _SUBGRAPH_MESSAGES)[0]

    def _name_after(self, chats: Sequence[Chat]) -> Iterator[Step]:
        title = first_prompt(message for chat in chats for message in chat.projected())
        if title and not (session := self._thread.db.get_session(self._session_id)).title:
            change: dict[str, Any] = {"title": title, "expected_revision": session.revision}
            yield Step(lambda batch: batch.update_session(self._session_id, **change))

    def _append(self, chats: Sequence[Chat], revision: int | None) -> Iterator[Step]:
        messages = [{**m, "timestamp": self._time} for chat in chats for m in chat.projected()]
        self.message_count = len(messages)
        for group, size_bytes in _in_groups(messages):
            yield Step(partial(self._add_messages, group, revision), size_bytes)
            revision = None
        if not self._is_copy:
            yield from self._usage(chats)

    def _add_messages(
        self, messages: list[dict[str, Any]], revision: int | None, batch: Batch
    ) -> None:
        appended = batch.append_messages(self._session_id, messages, expected_revision=revision)
        self._appended = messages[-1]["metadata"][FINGERPRINT], appended

    def _unchanged_since(self, revision: int) -> Step:
        return Step(lambda b: b.append_messages(self._session_id, [], expected_revision=revision))

    def _usage(self, chats: Iterable[Chat]) -> Iterator[Step]:
        def record(usage: dict[str, Any]) -> Step:
            return Step(lambda b: b.record_usage(self._session_id, timestamp=self._time, **usage))

        return (record(usage) for chat in chats for usage in chat.usage(self._session_id))

    def _find_tail(self) -> Tail:
        if self._tail is None:
            live, revision = self._live(last=1)
            self._tail = Tail(_fingerprint(live[-1]) if live else None, revision)
        return self._tail

    def _live(self, last: int | None) -> tuple[list[Message], int]:
        pages = list(self._thread.db.list_messages(self._session_id, last=last).pages())
        return [message for page in pages for message in page.messages], pages[0].revision


def _fingerprint(message: Message) -> str:
    return message.metadata.get(FINGERPRINT, "")


def _since(
    items: list[Any], fingerprint: str | None, most: int | None = None
) -> tuple[list[Chat], bool]:
    """The messages after the one with this fingerprint, or all of them; and which it is."""
    found: list[Chat] = []
    for position in islice(reversed(range(len(items))), most):
        if chat := Chat.at(items, position):
            if chat.fingerprint == fingerprint:
                return found[::-1], True
            found.append(chat)
    return found[::-1], False


def _in_groups(messages: list[dict[str, Any]]) -> Iterator[tuple[list[dict[str, Any]], int]]:
    """With an upper bound on the size of each."""
    group: list[dict[str, Any]] = []
    size_bytes = 0
    for message in messages:
        group.append(message)
        size_bytes += len(ascii(message))
        if len(group) == _MESSAGES_PER_STEP or size_bytes > 2**20:
            yield group, size_bytes
            group, size_bytes = [], 0
    if group:
        yield group, size_bytes
