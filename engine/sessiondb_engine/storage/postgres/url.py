"""Reads a database's URL."""

import re
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from sessiondb_engine.errors import Error, InvalidArgument

from ..database_url import DatabaseUrl

_STRAY_PASSWORD = re.compile(r"[?&;\s](ssl)?password=", re.IGNORECASE)
# As libpq reads it: a "?" before the first "@" or "/" is part of the password.
_QUERY = re.compile(r"(\w+://(?:[^@/]*@)?[^?]*)\??(.*)", re.DOTALL)
# In `options`, a backslash escapes the next character.
_SEARCH_PATH = re.compile(r"(?<!\S)(?:-c\s*|--)(?i:search[_-]path)=((?:\\.|[^\s\\])*)")


def parse(url: DatabaseUrl) -> tuple[dict[str, str], str | None]:
    """libpq's parameters, and the search path if the URL gives one.

    A pooler refuses a search path at login, or drops it and so leads us to another store. So it is
    taken out of `options`, to be set in each transaction.
    """
    place, query = _QUERY.findall(url.secret_text)[0]
    pairs = query.split("&")
    schemas = [pair.removeprefix("schema=") for pair in pairs if pair.startswith("schema=")]
    others = "&".join(pair for pair in pairs if not pair.startswith("schema="))
    parameters = _libpq_parameters(f"{place}?{others}" if others else place)

    paths = [
        re.sub(r"\\(.)", r"\1", p) for p in _SEARCH_PATH.findall(parameters.get("options", ""))
    ]
    if paths:
        parameters["options"] = _SEARCH_PATH.sub("", parameters["options"]).strip()
    if not schemas:
        return parameters, paths[-1] if paths else None
    name = unquote(schemas[0])
    if paths or len(schemas) > 1 or not name or not name.isprintable():
        raise InvalidArgument(
            "INVALID_TARGET",
            "The PostgreSQL URL must name its schema once, as ?schema=NAME, and then give no "
            "search_path in `options`.",
        )
    if _STRAY_PASSWORD.search(name):
        raise unreadable_url()
    return parameters, path_to(name)


def path_to(schema: str) -> str:
    return '"' + schema.replace('"', '""') + '"'


def unreadable_url() -> Error:
    return InvalidArgument(
        "INVALID_TARGET",
        "The PostgreSQL URL cannot be read. Give postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with any of @ / ? % in the password percent-encoded, and only `schema` and libpq's "
        "options, after a ?.",
    )


def _libpq_parameters(text: str) -> dict[str, str]:
    try:
        parameters = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    except (psycopg.Error, UnicodeError):  # Its text quotes the URL.
        raise unreadable_url() from None
    # A mistyped URL spills its password into other parts, where an error would show it.
    if (
        "@" in parameters.get("host", "") + parameters.get("dbname", "")
        or not re.fullmatch(r"[0-9,]*", parameters.get("port", ""))
        or any(_STRAY_PASSWORD.search(value) for value in parameters.values())
    ):
        raise unreadable_url()
    return parameters
