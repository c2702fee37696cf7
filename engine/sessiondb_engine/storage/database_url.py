"""The address of a PostgreSQL database. It can hold a password, so it never prints whole."""

from dataclasses import dataclass

SCHEMES = ("postgresql://", "postgres://")


@dataclass(frozen=True, repr=False)
class DatabaseUrl:
    secret_text: str

    def __repr__(self) -> str:
        _, _, rest = self.secret_text.partition("://")
        place, _, options = rest.partition("?")
        # An "@" among the options may end a password that has a "?" in it, or lie inside one.
        return f"postgresql://{'…' if '@' in options else place.rpartition('@')[2]}"
