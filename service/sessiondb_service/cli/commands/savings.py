"""`sessiondb savings`."""

from collections.abc import Sequence

import click

import sessiondb
from sessiondb._transfer import accounting
from sessiondb_engine.domains.savings.ledger import percent_saved
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ...presentation.wording import counted
from ..accounting_files import Transfer, transfer_options
from ..completing import complete_session
from ..output.bars import print_bar_table
from ..output.json_output import json_option, print_json
from ..output.tables import print_table
from ..output.terminal import bold, note, say
from ..session_lookup import find_session
from ..settings import Settings

_TABLE_ROWS = 50

# A name, its calls, and its original and delivered tokens.
Row = tuple[str, int, int, int]


@click.command()
@click.argument("session", required=False, shell_complete=complete_session)
@click.option("--files", is_flag=True, help="Show the files that SESSION has been sent.")
@transfer_options
@json_option
@click.pass_obj
def savings(
    settings: Settings, session: str | None, files: bool, transfer: Transfer | None, as_json: bool
) -> None:
    """Show the tokens that tools have saved.

    A row is a session or, for one SESSION, a tool.

    --import and --export take Prism's ledger or, with --files, its tracker's entries.
    """
    if transfer:
        form = accounting.TRACKER if files else accounting.SAVINGS
        transfer.run(settings, form, session, as_json)
        return
    if files and not session:
        raise click.UsageError("--files needs a SESSION.")
    with settings.reading() as db:
        if not session:
            _show_sessions(db, as_json)
        else:
            (_show_files if files else _show_tools)(db, find_session(db, session).id, as_json)


def _show_sessions(db: sessiondb.Client, as_json: bool) -> None:
    ledgers = iter(db.list_savings(page_size=MAX_PAGE_SIZE))
    if as_json:
        print_json({"ledgers": ledgers})
        return
    rows = [
        (
            each.session_id,
            sum(tool.calls for tool in each.by_tool),
            each.total_original_tokens,
            each.total_delivered_tokens,
        )
        for each in ledgers
    ]
    _print_rows("SESSION", rows, sum(row[2] for row in rows), sum(row[3] for row in rows))


def _show_tools(db: sessiondb.Client, session_id: str, as_json: bool) -> None:
    ledger = db.get_savings(session_id)
    if as_json:
        print_json(ledger)
        return
    rows = [(t.tool_name, t.calls, t.original_tokens, t.delivered_tokens) for t in ledger.by_tool]
    rows.sort(key=lambda row: row[3] - row[2])
    _print_rows("TOOL", rows, ledger.total_original_tokens, ledger.total_delivered_tokens)


def _print_rows(label: str, rows: Sequence[Row], all_original: int, all_delivered: int) -> None:
    if not (rows or all_original or all_delivered):
        say("No savings yet. Record them with record_savings, or read a file with --import.")
        return
    lines = []
    for name, calls, original, delivered in rows[:_TABLE_ROWS]:
        percent = f"{percent_saved(original, delivered):.1f}%" if original else "-"
        figures = (f"{count:,}" for count in (calls, original, delivered))
        lines.append(([name, *figures, percent], original - delivered))
    if lines:
        print_bar_table([label, "CALLS", "ORIGINAL", "DELIVERED", "SAVED"], lines)
        say()
    saved = f"{all_original - all_delivered:,} of {counted(all_original, 'token')}"
    say(f"{bold('Saved')}  {saved}, {percent_saved(all_original, all_delivered):.1f}%")
    if len(rows) > len(lines):
        note(f"These are the first {len(lines)} of {len(rows):,}. --json gives them all.")


def _show_files(db: sessiondb.Client, session_id: str, as_json: bool) -> None:
    if as_json:
        print_json({"files": iter(db.list_tracked_files(session_id, page_size=MAX_PAGE_SIZE))})
        return
    rows = [
        (f"{file.access_count:,}", file.disclosure_level, file.content_hash[:8], file.path)
        for file in db.list_tracked_files(session_id, limit=_TABLE_ROWS)
    ]
    if not rows:
        say("No files are tracked. record_delivery and track_file add them.")
        return
    print_table(("SENT", "LAST AS", "HASH", "PATH"), rows, {"SENT"})
    if (count := db.get_tracker(session_id).file_count) > len(rows):
        note(f"These are the latest {len(rows)} of {count:,}. --json gives them all.")
