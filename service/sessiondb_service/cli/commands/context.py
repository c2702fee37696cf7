"""`sessiondb context`."""

import json
from typing import Any

import click

import sessiondb
from sessiondb.types import Context, ItemFormat

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.terminal import dim, say
from ..output.transcript import TranscriptPrinter
from ..session_lookup import find_session
from ..settings import Settings

TOKENS = click.IntRange(0, 10**12)
FORMATS = [name.removeprefix("ITEM_FORMAT_").lower() for name in ItemFormat.keys()[1:]]
FORMATS.remove("claude_code")  # No model takes it.


@click.command()
@click.argument("name", metavar="SESSION", shell_complete=complete_session)
@click.option(
    "--max-tokens", type=TOKENS, metavar="N", default=100_000, show_default=True, help="The budget."
)
@click.option("--system-prompt", metavar="TEXT", help="In place of the session's own.")
@click.option(
    "--for",
    "provider",
    type=click.Choice(["openai", "anthropic"]),
    help="Print JSON in the shape that this API takes.",
)
@click.option(
    "--format",
    "item_format",
    type=click.Choice(FORMATS),
    help="Print the request that build_request makes in this format, as JSON.",
)
@click.option("--full", is_flag=True, help="Fold nothing.")
@json_option
@click.pass_obj
def context(
    settings: Settings,
    name: str,
    max_tokens: int,
    system_prompt: str | None,
    provider: str | None,
    item_format: Any,
    full: bool,
    as_json: bool,
) -> None:
    """Print what a model would be sent, within a token budget."""
    if provider and item_format:
        raise click.UsageError("--for and --format exclude each other. Give one.")
    with settings.reading() as db:
        session = find_session(db, name)
        built = db.build_context(
            session.id, max_tokens, system_prompt=system_prompt, format=item_format
        )
    if item_format:
        print_json(json.loads(built.request))
    elif provider == "openai":
        print_json({"messages": sessiondb.to_openai(built)})
    elif provider == "anthropic":
        print_json(sessiondb.to_anthropic(built))
    elif as_json:
        print_json(built)
    else:
        printer = TranscriptPrinter(full, session.labels.get("cwd", ""))
        for message in built.messages:
            printer.print(message)
        say("\n" + dim(_account(built, max_tokens)))


def _account(built: Context, max_tokens: int) -> str:
    parts = [
        f"{counted(len(built.messages), 'message')}, {built.tokens:,} of {max_tokens:,} tokens."
    ]
    if built.omitted_count:
        cause = "did not fit or are summarised" if built.truncated else "are summarised or restated"
        parts.append(f"Left out: {counted(built.omitted_count, 'message')} that {cause}.")
    if built.unanswered_call_ids:
        parts.append(f"Given an error result: {safe_line(', '.join(built.unanswered_call_ids))}.")
    return " ".join(parts)
