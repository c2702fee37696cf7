"""`sessiondb compact`."""

import shlex
from typing import Any

import click

from sessiondb import types
from sessiondb_engine.core.protobufs import short_name

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.terminal import dim, note, say
from ..output.transcript import TranscriptPrinter
from ..session_lookup import find_session
from ..settings import Settings
from .context import TOKENS

_STRATEGIES = [
    short_name(types.CompactionStrategy, n) for n in types.CompactionStrategy.values() if n
]


@click.command()
@click.argument("name", metavar="SESSION", shell_complete=complete_session)
@click.option(
    "--strategy",
    type=click.Choice(_STRATEGIES),
    help="By default selective if --max-tokens is given, and otherwise cut.",
)
@click.option("--max-tokens", type=TOKENS, metavar="N", help="The budget, for all but cut.")
@click.option(
    "--preserve",
    "preserve_patterns",
    metavar="TEXT",
    multiple=True,
    help="Keep messages that have this text, for all but cut.",
)
@click.option(
    "--keep",
    "keep_recent",
    type=click.IntRange(5, 200),
    metavar="N",
    help="Messages for cut to keep.",
)
@click.option(
    "--keep-tokens",
    "keep_recent_tokens",
    type=click.IntRange(1, 64_000),
    metavar="N",
    help="Tokens for cut to keep.",
)
@click.option("--focus", "summary_instructions", metavar="TEXT", help="The focus of cut's summary.")
@click.option("--dry-run", is_flag=True, help="Show the result, and change nothing.")
@click.option("--undo", is_flag=True, help="Take the last compaction back.")
@json_option
@click.pass_obj
def compact(settings: Settings, /, name: str, undo: bool, as_json: bool, **options: Any) -> None:
    """Shorten a session's live view. The log keeps every message."""
    if undo and (any(options.values()) or options["max_tokens"] == 0):
        raise click.UsageError("--undo takes no other option but --json.")
    with settings.reading() if options["dry_run"] else settings.changing() as db:
        session = find_session(db, name)
        result = db.undo_compaction(session.id) if undo else db.compact(session.id, **options)
    if as_json:
        print_json(result)
    elif isinstance(result, types.UndoCompactionResponse):
        say(f"Undone. The live view has {counted(result.message_count, 'message')}.")
    elif not result.compacted:
        size = f"{counted(result.original_count, 'message')}, {result.original_tokens:,} tokens"
        say(f"Nothing to fold: the live view ({size}) is short enough.")
    else:
        _print_result(result, session, options["dry_run"])
    if isinstance(result, types.CompactResult) and result.warning:
        note(f"Warning: {result.warning}")


def _print_result(result: types.CompactResult, session: types.Session, is_dry_run: bool) -> None:
    printer = TranscriptPrinter(False, session.labels.get("cwd", ""))
    for message in result.messages:
        printer.print(message)
    say(
        ("\nWould compact" if is_dry_run else "Compacted")
        + f" with {short_name(types.CompactionStrategy, result.strategy)}: "
        f"{result.original_count:,} → {counted(result.final_count, 'message')}, "
        f"{result.original_tokens:,} → {result.final_tokens:,} tokens."
    )
    if not is_dry_run:
        say(dim(f"To take it back: sessiondb compact {shlex.quote(safe_line(session.id))} --undo"))
