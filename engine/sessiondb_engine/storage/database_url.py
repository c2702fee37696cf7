"""The address of a PostgreSQL database. It can hold a password, so it never prints whole."""

import re
from dataclasses import dataclass

SCHEMES = ("postgresql://", "postgres://")
# Either way to name one. An "=" or a ":" in the name may be part of a mistyped password.
_SCHEMA = re.compile(
    r"(?:^|&)(?:schema=|options=-c(?:%20)?search_path%3D)((?:[\w.,$-]|%(?!3[AD])\w\w)+)(?:&|$)",
    re.IGNORECASE,
)


@dataclass(frozen=True, repr=False)
class DatabaseUrl:
    secret_text: str

    def __repr__(self) -> str:
        _, _, rest = self.secret_text.partition("://")
        place, _, options = rest.partition("?")
        # An "@" among the options may end a password that has a "?" in it, or lie inside one.
        if "@" in options:
            return "postgresql://…"
        schema = _SCHEMA.search(options)
        return f"postgresql://{place.rpartition('@')[2]}{f'?schema={schema[1]}' if schema else ''}"
