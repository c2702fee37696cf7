"""`sessiondb lessons`."""

from pathlib import Path

import click

import sessiondb
from sessiondb._transfer import lesson_file, load_lessons, save_lessons
from sessiondb.types import FailurePattern, Lessons

from ...presentation.safe_text import safe, safe_line
from ...presentation.wording import counted
from ..output.json_output import json_option, print_json
from ..output.tables import print_table
from ..output.terminal import note, say
from ..settings import Settings

_OTHER_SCOPES_NAMED = 10

_scope_option = click.option(
    "--scope", metavar="NAME", default="default", show_default=True, help="Which set of lessons."
)


@click.group()
def lessons() -> None:
    """List, import and export what agents have learned."""


@lessons.command("list")
@_scope_option
@json_option
@click.pass_obj
def list_lessons(settings: Settings, scope: str, as_json: bool) -> None:
    """List a scope's insights, conventions and failures, oldest first."""
    with settings.reading() as db:
        everything = db.export_lessons(scope=scope)
        if as_json:
            print_json(everything)
        elif everything.ListFields():
            _print_tables(everything)
        else:
            say(safe_line(_why_empty(db, scope)))


@lessons.command()
@click.argument("task")
@click.option("--unrelated", is_flag=True, help="Also rank insights that share no word with TASK.")
@click.option(
    "--max-tokens",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Fit it in this many tokens, and rank the lessons by the rare words of TASK.",
)
@_scope_option
@json_option
@click.pass_obj
def primer(
    settings: Settings,
    task: str,
    unrelated: bool,
    max_tokens: int | None,
    scope: str,
    as_json: bool,
) -> None:
    """Print the Markdown that a new session on TASK would start with."""
    with settings.reading() as db:
        built = db.build_session_primer(
            task, include_unrelated=unrelated, max_tokens=max_tokens, scope=scope
        )
        if as_json:
            print_json(built)
            return
        text = built.text.removesuffix("\n")
        say(safe(text))
        if built.omitted_count:
            note(f"{counted(built.omitted_count, 'lesson')} did not fit. Raise --max-tokens.")
        elif "\n" not in text:
            stats = db.get_lesson_stats(scope=scope)
            if stats.insight_count or stats.failure_count:
                note("No lesson bears on this task. `sessiondb lessons list` shows them all.")
            else:
                note(_why_empty(db, scope))


@lessons.command("import")
@click.argument("path", type=click.Path(exists=True, readable=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard the lessons that the scope has.")
@_scope_option
@json_option
@click.pass_obj
def import_lessons(
    settings: Settings, path: Path, scope: str, replace: bool, as_json: bool
) -> None:
    """Fill a scope with the lessons of a file.

    PATH is a JSON file, or a folder that has a cross_session.json.
    """
    with settings.connect() as db:
        before = db.get_lesson_stats(scope=scope)
        after = load_lessons(db, path, scope, replace)
    if after is None:
        note(f"There is no {lesson_file(path)}. Nothing was changed.")
    if as_json:
        print_json(after or before)
    elif after:
        held = _counts(after.insight_count, after.convention_count, after.failure_count)
        replaced = before.insight_count + before.convention_count + before.failure_count
        ending = f", in place of {counted(replaced, 'lesson')}." if replaced else "."
        say(safe_line(f"Imported {held} into scope {after.scope!r}{ending}"))


@lessons.command("export")
@click.argument("path", type=click.Path(path_type=Path))
@_scope_option
@json_option
@click.pass_obj
def export_lessons(settings: Settings, path: Path, scope: str, as_json: bool) -> None:
    """Write a scope's lessons to a file.

    PATH is a file that ends in .json, or a folder to write cross_session.json in.
    """
    with settings.reading() as db:
        saved = save_lessons(db, path, scope)
    file = lesson_file(path)
    counts = {
        "insight_count": len(saved.insights),
        "convention_count": len(saved.conventions),
        "failure_count": len(saved.failure_patterns),
    }
    if as_json:
        print_json({"path": str(file), **counts})
    else:
        say(safe_line(f"Wrote {_counts(*counts.values())} to {file}."))


def _print_tables(everything: Lessons) -> None:
    tables: dict[tuple[str, ...], list[tuple[str, ...]]] = {
        ("INSIGHT", "CONFIDENCE", "SUCCESSES", "CONTENT"): [
            (each.id, f"{each.confidence:.2f}", f"{each.success_count:,}", each.content)
            for each in everything.insights
        ],
        ("CONVENTION", "CONFIDENCE", "APPLIED", "RULE"): [
            (each.id, f"{each.confidence:.2f}", f"{each.applied_count:,}", each.rule)
            for each in everything.conventions
        ],
        ("FAILURE", "SEEN", "PATTERN → RESOLUTION"): [
            (each.id, f"{each.occurrences:,}", _with_resolution(each))
            for each in everything.failure_patterns
        ],
    }
    for number, headings in enumerate(filter(tables.get, tables)):
        if number:
            say()
        print_table(headings, tables[headings], right_aligned=headings[1:-1])


def _with_resolution(failure: FailurePattern) -> str:
    return f"{failure.pattern} → {failure.resolution}" if failure.resolution else failure.pattern


def _counts(insights: int, conventions: int, failures: int) -> str:
    return (
        f"{counted(insights, 'insight')}, {counted(conventions, 'convention')} "
        f"and {counted(failures, 'failure')}"
    )


def _why_empty(db: sessiondb.Client, scope: str) -> str:
    others = next(db.list_lesson_scopes(page_size=_OTHER_SCOPES_NAMED).pages()).scopes
    if others:
        names = ", ".join(repr(each.scope) for each in others)
        return f"No lessons in scope {scope!r}. Try --scope with one of: {names}."
    return (
        "No lessons yet. Agents add them with learn_from_outcome, learn_convention and "
        "record_failure; `sessiondb lessons import PATH` reads a file of them."
    )
