"""Makes the findings of a session from records that a format has put into a codec's terms."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.injected import is_injected, typed_text
from sessiondb_engine.providers.parts import media_in
from sessiondb_engine.providers.projector import Projector

from .files.json_lines import Record
from .findings import Entry, Fields, Finding, Original, SessionDraft, Title, TitleRank, UnknownType
from .live_view import LiveView
from .messages import tie_to_source, to_json


class Conversation:
    def __init__(self, draft: SessionDraft) -> None:
        self.draft = draft
        self.live = LiveView(draft)
        self._format = draft.labels["source"]
        self._projector = Projector()
        self._has_title = False

    def say(
        self,
        record: Record,
        message_id: str,
        codec: Codec,
        item: dict[str, Any],
        time: datetime | None,
        *,
        group_id: str = "",
        kind: str = "",
        metadata: Mapping[str, str] = {},
    ) -> Iterator[Finding]:
        """`item` is what `record` says, in the format of `codec`."""
        turns = codec.read(item)
        messages = self._projector.project_turns(turns)
        tie_to_source(messages, message_id, record.text, self._format, group_id)
        if any(True for turn in turns for _ in media_in(turn.parts)):
            # A model can be given an image again only from an item.
            messages[0].update(payload=to_json(item), payload_format=codec.name)
            yield self.original(record)
        for fields in messages:
            fields["timestamp"] = time
            if fields["role"] != "tool":
                fields["metadata"].update({key: value for key, value in metadata.items() if value})
            if kind:
                fields["kind"] = kind
            elif fields["role"] == "user" and is_injected(fields["content"]):
                fields["metadata"]["injected"] = "true"
            self.live.add(fields["id"])
            yield Entry(self.draft, record.line, fields)
            if not (self._has_title or kind) and (prompt := _prompt(fields)):
                self._has_title = True
                yield Title(self.draft, record.line, prompt, TitleRank.PROMPT)
        yield from map(UnknownType, self._projector.take_unknown_types())

    def original(self, record: Record) -> Original:
        return Original(self.draft, record.line, record.text, self._format)

    def label(self, **labels: str) -> None:
        for name, value in labels.items():
            if value:
                self.draft.labels.setdefault(name, value)

    def title(self, record: Record, text: str, rank: TitleRank, at: int = 0) -> Iterator[Title]:
        """Of two of one rank, the one with the higher `at`, or else the later line, wins."""
        if text.strip():
            yield Title(self.draft, record.line, text, rank, at or record.line)


def _prompt(fields: Fields) -> str:
    is_typed = fields["role"] == "user" and "injected" not in fields["metadata"]
    return typed_text(fields["content"]) if is_typed else ""
