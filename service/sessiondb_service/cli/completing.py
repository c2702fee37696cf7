"""What Tab offers for arguments whose values are not fixed."""

import re
from itertools import islice
from pathlib import Path

import click
from click.shell_completion import CompletionItem

import sessiondb
from sessiondb_common.targets import parse_target
from sessiondb_engine.methods import METHODS, snake_case

from ..presentation.safe_text import safe_line
from .settings import Settings

_SESSIONS_READ = 1_000
_TITLE_LENGTH = 60
# Shells put a completion on the command line unquoted.
_PLAIN_WORD = re.compile(r"\w[\w.@+/:-]*")


def complete_session(ctx: click.Context, _: click.Parameter, start: str) -> list[CompletionItem]:
    """The latest sessions of a folder. Tab must not wait for a network, or print an error."""
    options = ctx.find_root().params
    settings = Settings(options["target"], options["namespace"])
    try:
        if not isinstance(parse_target(settings.target), Path):
            return []
        with settings.reading() as db:
            latest = list(islice(db.list_sessions(page_size=_SESSIONS_READ), _SESSIONS_READ))
    except (sessiondb.Error, click.ClickException):
        return []
    return [
        CompletionItem(session.id, help=safe_line(session.title)[:_TITLE_LENGTH])
        for session in latest
        if session.id.startswith(start) and _PLAIN_WORD.fullmatch(session.id)
    ]


def complete_method(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    """In the spelling that has been begun."""
    names = (snake_case(each.name) if start[:1].islower() else each.name for each in METHODS)
    return sorted(name for name in names if name.startswith(start))


def complete_path(_: click.Context, __: click.Parameter, start: str) -> list[CompletionItem]:
    return [CompletionItem(start, type="file")]
