"""`sessiondb export`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

import sessiondb
from sessiondb._transfer import (
    every_session,
    file_error,
    first_line,
    json_line,
    replacing,
    session_lines,
    with_subagents,
)

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.markdown import session_markdown
from ..output.terminal import note, say
from ..session_lookup import find_session
from ..settings import Settings

# Transcripts hold whatever an agent has seen, secrets too.
_FILE_MODE = 0o600


@click.command()
@click.argument("session", required=False, shell_complete=complete_session)
@click.option("--all", "is_all", is_flag=True, help="Every session of the namespace.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "openai", "anthropic", "markdown"]),
    default="jsonl",
    help="By default jsonl, which holds everything and imports again.",
)
@click.option(
    "--log", "is_log", is_flag=True, help="The whole log, not the live view. jsonl has both."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file, whole or not at all. By default standard output.",
)
@click.option(
    "--skip-damaged",
    is_flag=True,
    help="Leave out each session that cannot be read whole, name it, and exit with 1.",
)
@json_option
@click.pass_obj
def export(
    settings: Settings,
    session: str | None,
    is_all: bool,
    form: str,
    is_log: bool,
    output: Path | None,
    skip_damaged: bool,
    as_json: bool,
) -> None:
    """Write sessions as JSON Lines, chat messages or Markdown.

    SESSION is an id, or the beginning of one. In jsonl, its subagents come with it.
    """
    if bool(session) == is_all:
        raise click.UsageError("Give either a SESSION or --all.")
    if as_json and form == "markdown" and not output:
        raise click.UsageError("Markdown is no JSON. Leave out --json, or give --output.")
    with settings.reading() as db:
        if session:
            named = find_session(db, session).id
            session_ids = list(with_subagents(db, named)) if form == "jsonl" else [named]
        else:
            session_ids = list(every_session(db))
        skipped = [
            each for each in session_ids if skip_damaged and _is_damaged(db, each, form, is_log)
        ]
        session_ids = [each for each in session_ids if each not in skipped]
        pieces = _pieces(db, session_ids, form, is_log)
        if output is None:
            # As bytes, so that it is UTF-8 in any locale.
            sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
            sys.stdout.buffer.flush()
        else:
            _write_file(output, pieces)
    if output and as_json:
        report = {"skipped": skipped} if skip_damaged else {}
        print_json({"path": str(output), "sessions": len(session_ids), **report})
    elif output:
        say(safe_line(f"Exported {counted(len(session_ids), 'session')} to {output}."))
    if skipped:
        raise click.exceptions.Exit(1)


def _write_file(output: Path, pieces: Iterable[str]) -> None:
    try:
        with replacing(output, _FILE_MODE) as file:
            file.writelines(piece.encode() for piece in pieces)
    except OSError as error:
        raise file_error("Cannot write the export", output, error) from None


def _is_damaged(db: sessiondb.Client, session_id: str, form: str, is_log: bool) -> bool:
    try:
        for _ in _pieces(db, [session_id], form, is_log):
            pass
    except sessiondb.DataLoss:
        note(safe_line(f"Left out session {session_id!r}, which has a damaged row."))
        return True
    return False


def _pieces(
    db: sessiondb.Client, session_ids: Iterable[str], form: str, is_log: bool
) -> Iterator[str]:
    if form == "jsonl":
        yield first_line()
    for session_id in session_ids:
        if form == "jsonl":
            yield from session_lines(db, session_id)
            continue
        messages = db.list_messages(session_id, view="log" if is_log else "live")
        if form == "markdown":
            yield from session_markdown(db.get_session(session_id), messages)
        elif form == "openai" or not next(messages.pages()).messages:
            yield json_line({"messages": sessiondb.to_openai(messages)})
        else:
            yield json_line(sessiondb.to_anthropic(messages))
