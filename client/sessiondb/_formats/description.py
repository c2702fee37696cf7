"""A session's title and labels: an import keeps them current until the user changes them."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from sessiondb import Client, NotFound
from sessiondb_engine.core.text import whole_characters

from .findings import Title, TitleRank

DESCRIPTION_KEY = ("import", "description")
# Raise it when a format's messages change. Sessions of an earlier edition are then put right.
EDITION = 1

_PROMPT_TITLE_CHARACTERS = 80
_TITLE_CHARACTERS = 500
# At four bytes each, this is what the store allows in a label.
_LABEL_CHARACTERS = 256


@dataclass
class Description:
    """What imports have set so far. Where the session differs, the user has been at work."""

    title: str = ""
    title_rank: int = TitleRank.NONE
    title_position: int = 0
    label_names: list[str] = field(default_factory=list)
    # That of the import which made the session.
    edition: int = 0

    @classmethod
    def load(cls, db: Client, session_id: str) -> Self:
        try:
            return cls(**json.loads(db.get_value(DESCRIPTION_KEY, session_id=session_id).data))
        except NotFound:
            return cls()

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    def consider_title(self, title: Title) -> None:
        if (title.rank, title.position) > (self.title_rank, self.title_position):
            most = _PROMPT_TITLE_CHARACTERS if title.rank == TitleRank.PROMPT else _TITLE_CHARACTERS
            self.title = shorten(" ".join(title.text.split(maxsplit=most)), most)
            self.title_rank, self.title_position = title.rank, title.position

    def take_new_labels(self, labels: dict[str, str]) -> dict[str, str]:
        """Those that no import has set before, which from now on count as set."""
        new = {
            name: shorten(value, _LABEL_CHARACTERS)
            for name, value in labels.items()
            if name not in self.label_names
        }
        self.label_names = sorted([*self.label_names, *new])
        return new


def shorten(text: str, most: int) -> str:
    short = text if len(text) <= most else text[: most - 1].rstrip() + "…"
    # The store will hold U+FFFD for a lone surrogate, and that must not pass for a rename.
    return whole_characters(short)
