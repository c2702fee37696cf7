"""`sessiondb erase`."""

import sys
from dataclasses import replace

import click

from sessiondb_engine.errors import quote

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.terminal import note, say
from ..settings import Settings

_yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
_AFTERWARDS = "The bytes stay in the store's files until a vacuum, and in its backups."


@click.group()
def erase() -> None:
    """Erase all that belongs to an owner, or to a namespace."""


@erase.command()
@click.argument("name")
@_yes_option
@json_option
@click.pass_obj
def owner(settings: Settings, name: str, yes: bool, as_json: bool) -> None:
    """Erase an owner's sessions, values and lessons."""
    _confirm(settings, f"all that belongs to {quote(name)} in", yes)
    with settings.changing() as db:
        erased = db.erase_owner(name)
    if as_json:
        print_json(erased)
    else:
        say(
            f"Erased {counted(erased.session_count, 'session')}, "
            f"{counted(erased.value_count, 'value')} and {counted(erased.lesson_count, 'lesson')}."
        )
        note(_AFTERWARDS)


@erase.command()
@click.argument("name")
@_yes_option
@json_option
@click.pass_obj
def namespace(settings: Settings, name: str, yes: bool, as_json: bool) -> None:
    """Erase everything in the namespace NAME."""
    settings = replace(settings, namespace=name)
    _confirm(settings, "everything in", yes)
    with settings.changing() as db:
        erased = db.erase_namespace(name)
    if as_json:
        print_json(erased)
    else:
        say(f"Erased the namespace, which had {counted(erased.session_count, 'session')}.")
        note(_AFTERWARDS)


def _confirm(settings: Settings, what: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.UsageError("An erasure cannot be undone. Pass --yes to go ahead.")
    question = f"Erase {what} the namespace {quote(settings.namespace)}? This cannot be undone."
    click.confirm(safe_line(question), abort=True, err=True)
