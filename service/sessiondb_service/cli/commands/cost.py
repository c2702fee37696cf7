"""`sessiondb cost`."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from itertools import islice
from typing import Any

import click

import sessiondb
from sessiondb import types
from sessiondb._transfer import accounting
from sessiondb_engine.domains.costs.amounts import format_usd, sum_usage
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ...presentation.spend import (
    GROUPINGS,
    PHASE_NAMES,
    WITH_DAYS,
    dollars,
    family_spend,
    grouping_field,
    own_spend,
    spend_label,
    summed,
)
from ...presentation.wording import counted
from ..accounting_files import Transfer, transfer_options
from ..completing import complete_session
from ..output.bars import print_bar_table
from ..output.json_output import json_option, print_json
from ..output.terminal import bold, fit, note, say
from ..session_lookup import find_session
from ..settings import Settings
from ..time_options import time_range_options

_DEFAULT_TABLE_ROWS = 50
_TITLE_WIDTH = 28


@click.command()
@click.argument("session", required=False, shell_complete=complete_session)
@click.option(
    "--by",
    type=click.Choice(["session", "phase", "model", "tool", "day", "owner"]),
    help="What a row stands for. By default a session, or with SESSION a phase.",
)
@click.option("--owner", metavar="NAME", help="Only this owner's spend.")
@time_range_options
@click.option(
    "--limit",
    "-n",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"At most this many rows. By default {_DEFAULT_TABLE_ROWS}, or all with --json.",
)
@transfer_options
@json_option
@click.pass_obj
def cost(
    settings: Settings,
    session: str | None,
    by: str | None,
    owner: str | None,
    since: datetime | None,
    until: datetime | None,
    limit: int | None,
    transfer: Transfer | None,
    as_json: bool,
) -> None:
    """Show spend by session, phase, model, tool, day or owner.

    It covers the namespace, or one SESSION with its subagents. Spend is kept by whole days in UTC,
    so --since and --until take in all of their days. Tool calls have no price, and a SESSION's are
    its own only. --import and --export take hawk's cost accumulator or, with --by tool, its
    tool-call records.
    """
    days = _days(since, until)
    if (days or owner is not None) and (transfer or by == "tool"):
        other = "--import and --export" if transfer else "--by tool"
        raise click.UsageError(f"--owner, --since and --until do not go with {other}.")
    if session and (owner is not None or by == "owner"):
        raise click.UsageError("Give either SESSION or an owner.")
    if transfer:
        if by == "tool" and transfer.replace:
            raise click.UsageError("Tool calls are only ever added. Leave out --replace.")
        form = accounting.TOOL_CALLS if by == "tool" else accounting.COST
        transfer.run(settings, form, session, as_json)
        return
    limit = limit or (None if as_json else _DEFAULT_TABLE_ROWS)
    with settings.reading() as db:
        session_id = find_session(db, session).id if session else None
        if by == "tool":
            _show_tools(db, session_id, limit, as_json)
        else:
            by = by or ("phase" if session else "session")
            _show_spend(db, session_id, owner, days, by, limit, as_json)


def _days(since: datetime | None, until: datetime | None) -> dict[str, str]:
    """The arguments of `list_spend`."""

    def day_of(moment: datetime, is_end: bool) -> str:
        local = moment.astimezone()
        # A bare date arrives as local midnight, and means the day of that name.
        named = local if local.time() == time() else moment
        return (named - timedelta(microseconds=is_end)).date().isoformat()

    first = {"first_day": day_of(since, is_end=False)} if since else {}
    return first | ({"last_day": day_of(until, is_end=True)} if until else {})


def _many_sessions_spend(
    db: sessiondb.Client, owner: str | None, days: dict[str, str], by: str, limit: int | None
) -> tuple[types.Usage, list[types.Spend]]:
    options: dict[str, Any] = {"owner": owner, "page_size": MAX_PAGE_SIZE, **days}
    if not days:
        listing = db.list_spend(GROUPINGS[by], **options)
        most = limit + 1 if limit and by == "session" else None
        return next(listing.pages()).total, list(islice(listing, most))
    total = sum_usage(row.usage for row in db.list_spend("day", **options))
    rows: Iterable[types.Spend]
    if by == "phase":  # Only a session's calls know both their day and their phase.
        sessions = db.list_spend("session", **options)
        rows = (row for each in sessions for row in own_spend(db, each.session_id, by, **days))
    else:
        rows = db.list_spend(GROUPINGS[WITH_DAYS.get(by, by)], **options)
    return total, summed(rows, by)


def _show_spend(
    db: sessiondb.Client,
    session_id: str | None,
    owner: str | None,
    days: dict[str, str],
    by: str,
    limit: int | None,
    as_json: bool,
) -> None:
    whole = db.get_cost(session_id) if session_id else None
    if whole:
        rows = family_spend(db, whole.session_id, by, **days)
        total = sum_usage(row.usage for row in rows) if days else whole.with_subagents
    else:
        total, rows = _many_sessions_spend(db, owner, days, by, limit)
    # The latest days, in the calendar's order; of anything else, the dearest.
    if by != "day":
        rows.sort(key=lambda row: (-row.usage.cost_nano_usd, -row.usage.total_tokens))
    shown = rows[-(limit or 0) :] if by == "day" else rows[:limit]
    if as_json:
        listed = ({grouping_field(by): spend_label(row, by), "usage": row.usage} for row in shown)
        print_json({"by": by, "rows": listed, "total": total} | ({"cost": whole} if whole else {}))
        return
    if not total.calls and (days or owner is not None):
        say("No usage matches. Widen or leave out --owner, --since and --until.")
    elif not total.calls:
        say("No usage yet. Record calls with record_usage, or read a file with --import.")
    else:
        _print_rows(db, shown, by, total)
        say(f"{bold('Total')}  {_describe(total)}")
        if len(shown) < len(rows):
            note(f"These are {len(shown):,} of the rows. Raise --limit to see more.")
        elif sum(row.usage.calls for row in rows) < total.calls:
            unlisted = "have no owner" if by == "owner" else "have been deleted"
            say(f"The total includes sessions that {unlisted}.")
        if total.unpriced_calls:
            say(f"The cost leaves out {counted(total.unpriced_calls, 'unpriced call')}.")
    if whole and not days:
        _print_standing(whole)


def _print_rows(db: sessiondb.Client, rows: list[types.Spend], by: str, total: types.Usage) -> None:
    # Bars of money would hide the calls that have no price.
    measure = "total_tokens" if total.unpriced_calls or not total.cost_nano_usd else "cost_nano_usd"
    labels = ["SESSION", "TITLE"] if by == "session" else [by.upper()]
    lines = []
    for row in rows:
        usage, cells = row.usage, [spend_label(row, by) or "unknown"]
        if by == "session":
            cells.append(fit(db.get_session(row.session_id).title, _TITLE_WIDTH))
        size = getattr(usage, measure)
        share = size / (getattr(total, measure) or 1)
        cells += [f"{usage.calls:,}", f"{usage.total_tokens:,}", dollars(usage), f"{share:.0%}"]
        lines.append((cells, size))
    if lines:
        share_of = "% TOKENS" if measure == "total_tokens" else "% COST"
        print_bar_table([*labels, "CALLS", "TOKENS", "COST", share_of], lines, len(labels))
        say()


def _describe(usage: types.Usage) -> str:
    amounts = counted(usage.calls, "call"), counted(usage.total_tokens, "token"), dollars(usage)
    return ", ".join(amounts)


def _print_standing(whole: types.Cost) -> None:
    if whole.own != whole.with_subagents:
        say(f"{bold('Own')}    {_describe(whole.own)}")
    left = whole.remaining
    amounts = [counted(left.tokens, "token")] if left.HasField("tokens") else []
    amounts += [format_usd(left.cost_nano_usd)] if left.HasField("cost_nano_usd") else []
    if amounts:
        verdict = f"  {bold('over budget', 'red')}" if left.exceeded else ""
        say(f"{bold('Left')}   {', '.join(amounts)}{verdict}")


def _show_tools(
    db: sessiondb.Client, session_id: str | None, limit: int | None, as_json: bool
) -> None:
    profiles = iter(db.list_tool_profiles(session_id=session_id))
    if as_json:
        print_json({"by": "tool", "rows": islice(profiles, limit)})
        return
    shown = list(islice(profiles, limit))
    if not shown:
        say("No tool calls yet. Record them with record_tool_call, or read a file with --import.")
        return
    measure = "total_tokens" if shown[0].total_tokens else "calls"
    lines = []
    for row in shown:
        figures = (row.calls, row.errors, round(row.mean_duration_ms), row.total_tokens)
        cells = [row.tool_name, PHASE_NAMES[row.phase] or "unknown", *(f"{n:,}" for n in figures)]
        lines.append((cells, getattr(row, measure)))
    print_bar_table(["TOOL", "PHASE", "CALLS", "ERRORS", "MEAN MS", "TOKENS"], lines, labels=2)
    if next(profiles, None):
        note(f"These are {len(shown):,} of the rows. Raise --limit to see more.")
