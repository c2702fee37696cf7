"""Whatever a template prints is escaped, and has its control characters spelled out."""

from pathlib import Path
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup

from ..presentation.safe_text import safe
from .filters import FILTERS
from .marks import Marks


def make_environment(root: str, target: str, namespace: str) -> jinja2.Environment:
    def url(path: str, /, **parameters: object) -> str:
        given = {name: value for name, value in parameters.items() if value not in (None, "")}
        return f"{root}/{path}" + (f"?{urlencode(given)}" if given else "")

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    environment.globals.update(
        url=url, store=store_name(target), namespace=namespace, no_marks=Marks()
    )
    return environment


def store_name(target: str) -> str:
    """Short, and without the password that an address may hold."""
    scheme, is_address, rest = target.partition("://")
    if is_address:
        return scheme if "@" in rest or "?" in rest else target
    return target if target.startswith("unix:") else Path(target).resolve().name


def _printable(value: object) -> object:
    return safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value
