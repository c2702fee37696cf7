"""`sessiondb import`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from sessiondb._transfer import (
    Follower,
    Listener,
    Problem,
    ProblemKind,
    Report,
    import_paths,
    installed_folders,
    read_prices,
)

from ...presentation.safe_text import safe_line
from ...presentation.wording import counted
from ..following import follow_until, stop_signals
from ..output.json_output import json_option, print_json
from ..output.progress import ShowProgress, byte_progress
from ..output.terminal import note, say
from ..settings import Settings

EXIT_DAMAGED = 3
EXIT_SKIPPED = 4

_MAX_PROBLEMS_IN_JSON = 1_000
_UNKNOWN_TYPES_NAMED = 10


class _Reporter(Listener):
    def __init__(self, show_progress: ShowProgress) -> None:
        self.problems: list[dict[str, Any]] = []
        self._show_progress = show_progress
        self._shown_bytes = -1

    def on_problem(self, problem: Problem) -> None:
        place = f"{problem.path}:{problem.line}" if problem.line else problem.path
        note(f"{place}: {problem.kind}: {problem.message}")
        if len(self.problems) < _MAX_PROBLEMS_IN_JSON:
            self.problems.append({**vars(problem), "path": str(problem.path)})

    def on_progress(self, done_bytes: int, total_bytes: int) -> None:
        if done_bytes != self._shown_bytes:
            self._shown_bytes = done_bytes
            self._show_progress(done_bytes, total_bytes)


@click.command("import")
@click.argument(
    "paths",
    metavar="[PATH]...",
    nargs=-1,
    type=click.Path(exists=True, readable=False, path_type=Path),
)
@click.option(
    "--installed",
    is_flag=True,
    help="Also import your Claude Code, Codex, Gemini CLI, Copilot CLI and pi sessions.",
)
@click.option("--reread", is_flag=True, help="Read even the files that have not changed.")
@click.option(
    "--follow", is_flag=True, help="Keep up with running agents, and feed `top`, until stopped."
)
@click.option(
    "--prices",
    "price_names",
    metavar="FILE|genai-prices",
    multiple=True,
    help="Price calls from a JSON table, or from that package. Repeat it to try several in order.",
)
@click.option(
    "--tars-original-path",
    metavar="DIR",
    default="",
    help="Where TARS had the workspace. Messages without an id then get the one that TARS shows.",
)
@json_option
@click.pass_obj
def import_(
    settings: Settings,
    paths: tuple[Path, ...],
    installed: bool,
    reread: bool,
    follow: bool,
    price_names: tuple[str, ...],
    tars_original_path: str,
    as_json: bool,
) -> None:
    """Import transcripts, or follow them as they grow.

    Each PATH is a file, or a folder to search. It reads Claude Code, Codex, Gemini CLI, Copilot
    CLI, pi and TARS sessions, ChatGPT's export, ShareGPT, chat messages and requests, sessiondb's
    exports, and SQLite files of the OpenAI Agents SDK and LangGraph. Formats are told apart by
    content. Running it again adds only what is new.

    \b
    Exit status:
      0  everything arrived, perhaps with repairs
      3  something was damaged; the rest arrived
      4  nothing was damaged, but files were skipped

    With --follow, stopping it gives 0.
    """
    if installed:
        paths += _installed()
    elif not paths:
        raise click.UsageError("Give a PATH, or --installed to import from this machine's agents.")
    prices = [read_prices(name) for name in price_names]
    if follow:
        reporter = _Reporter(lambda done, total: None)
        with stop_signals() as should_stop, settings.connect() as db:
            follower = Follower(db, paths, reporter, prices=prices, should_stop=should_stop)
            follow_until(follower, should_stop)
        report = follower.report
    else:
        with settings.connect() as db, byte_progress("Importing") as show_progress:
            reporter = _Reporter(show_progress)
            report = import_paths(
                db,
                paths,
                reporter,
                prices=prices,
                tars_original_path=tars_original_path,
                reread=reread,
            )
    if as_json:
        print_json(_as_json(report) | {"problems": iter(reporter.problems)})
    else:
        _print_summary(report)
        if report.has_calls_without_prices and find_spec("genai_prices"):
            say("To see what the calls cost, run this again with --prices genai-prices.")
    if follow:
        return
    if report.problems[ProblemKind.DAMAGED]:
        raise click.exceptions.Exit(EXIT_DAMAGED)
    if report.problems[ProblemKind.SKIPPED]:
        raise click.exceptions.Exit(EXIT_SKIPPED)


def _installed() -> tuple[Path, ...]:
    folders = installed_folders()
    for folder in folders:
        note(f"Found {folder}")
    if not folders:
        note("Found no sessions of Claude Code, Codex, Gemini CLI, Copilot CLI or pi.")
    return tuple(folders)


def _as_json(report: Report) -> dict[str, Any]:
    return {
        "files": report.files,
        "unchanged_files": report.unchanged_files,
        "corrected_sessions": report.corrected_sessions,
        "new_sessions": report.new_sessions,
        "new_messages": report.new_messages,
        "known_messages": report.known_messages,
        "new_items": report.new_items,
        "existing_sessions": report.existing_sessions,
        "repaired": report.problems[ProblemKind.REPAIRED],
        "damaged": report.problems[ProblemKind.DAMAGED],
        "skipped": report.problems[ProblemKind.SKIPPED],
        "notes": report.problems[ProblemKind.NOTE],
        "unpriced_models": sorted(report.unpriced_models),
        "unknown_types": dict(report.unknown_types),
    }


def _print_summary(report: Report) -> None:
    files = counted(report.files, "file")
    items = report.new_items + report.known_items
    if report.new_messages or report.new_sessions:
        sessions = counted(report.new_sessions, "new session")
        say(f"Read {files}: {counted(report.new_messages, 'new message')}, {sessions}.")
    elif report.known_messages or report.unchanged_files or report.existing_sessions or items:
        say(f"Read {files}: no new messages.")
    else:
        say(f"Read {files}: found no conversation to import.")
    if report.corrected_sessions:
        corrected = counted(report.corrected_sessions, "session")
        say(f"Put right {corrected} that an earlier import had misread.")
    if items:
        say(f"Found {counted(items, 'item')} of a LangGraph store, {report.new_items:,} new.")
    if report.unpriced_models:
        models = ", ".join(sorted(report.unpriced_models)[:_UNKNOWN_TYPES_NAMED])
        say(safe_line(f"The prices given do not cover calls to: {models}."))
    if report.existing_sessions:
        existing = counted(report.existing_sessions, "session")
        say(f"Passed over {existing} that the store already has.")
    if report.unknown_types:
        common = report.unknown_types.most_common(_UNKNOWN_TYPES_NAMED)
        names = ", ".join(f"{name} ({count:,})" for name, count in common)
        say(safe_line(f"Kept as they are, being of unknown types: {names}."))
    if repaired := report.problems[ProblemKind.REPAIRED]:
        say(f"Made {counted(repaired, 'repair')}.")
    if damaged := report.problems[ProblemKind.DAMAGED]:
        say(f"Left out {counted(damaged, 'damaged part')}.")
    if skipped := report.problems[ProblemKind.SKIPPED]:
        say(f"Skipped {counted(skipped, 'file')}.")
