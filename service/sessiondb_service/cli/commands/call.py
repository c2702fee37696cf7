"""`sessiondb call`."""

import json
import sys
from contextlib import suppress
from typing import Any

import click

import sessiondb
from sessiondb_engine.core.protobufs import short_name
from sessiondb_engine.methods import METHODS, Method, only_reads, snake_case
from sessiondb_proto.v1.store_pb2 import BatchRequest

from ...presentation.json_form import find_method, request_from_json
from ..completing import complete_method
from ..output.json_output import print_json, print_json_line
from ..output.tables import print_table
from ..settings import Settings


@click.command()
@click.argument("name", metavar="[METHOD]", required=False, shell_complete=complete_method)
@click.argument("body", metavar="[JSON]", default="{}")
@click.option(
    "--idle-seconds",
    type=click.FloatRange(min=0),
    metavar="N",
    help="For a watch: end once nothing has come for this long.",
)
@click.option(
    "--json", "as_json", is_flag=True, help="List the methods as JSON. Answers always are."
)
@click.pass_obj
def call(
    settings: Settings, name: str | None, body: str, idle_seconds: float | None, as_json: bool
) -> None:
    """Call any RPC and print its answer as JSON.

    METHOD is a name such as GetSession or get_session; leave it out to list them all. JSON is the
    request, or - to read it from standard input.

    \b
      sessiondb call CreateSession '{"session_id": "s1", "title": "Fix the parser"}'
      sessiondb call Watch '{"kinds": ["tasks_saved"]}'
    """
    if name is None:
        _list_methods(as_json)
        return
    method = find_method(name)
    if method.name == "Backup":
        raise click.UsageError("A backup is not JSON. Run `sessiondb backup FILE`.")
    if idle_seconds is not None and not method.streams:
        raise click.UsageError(f"--idle-seconds is for Watch, and {method.name} answers once.")
    request = request_from_json(method, _parse(body))
    waits = method.streams or bool(method.wait_seconds(request))
    looking = settings.following if waits else settings.reading
    writes = method.writes and not (isinstance(request, BatchRequest) and only_reads(request))
    with settings.connect() if writes else looking() as db:
        if method.streams:
            _print_stream(db, method, request, idle_seconds)
        else:
            print_json(db._call(request, method.response_type))


def _parse(body: str) -> Any:
    try:
        # Given bytes, the parser works out the encoding and skips a byte-order mark.
        return json.loads(sys.stdin.buffer.read() if body == "-" else body)
    except json.JSONDecodeError as error:
        problem = f"{error.msg}: line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError) as error:
        problem = str(error)
    raise click.UsageError(
        f"The request is not valid JSON ({problem}). In a shell, put single quotes round it, as "
        """in '{"session_id": "s1"}'."""
    )


def _print_stream(
    db: sessiondb.Client, method: Method, request: Any, idle_seconds: float | None
) -> None:
    arguments = {field.name: value for field, value in request.ListFields()}
    with suppress(KeyboardInterrupt):  # The usual way to end a watch.
        for item in getattr(db, snake_case(method.name))(**arguments, idle_seconds=idle_seconds):
            print_json_line(item)


def _list_methods(as_json: bool) -> None:
    if as_json:
        described = (
            {
                "name": method.name,
                "writes": method.writes,
                "role": _role(method),
                "fields": _field_names(method),
            }
            for method in METHODS
        )
        print_json({"methods": described})
    else:
        rows = (
            (
                method.name,
                "write" if method.writes else "read",
                _role(method),
                " ".join(_field_names(method)),
            )
            for method in METHODS
        )
        print_table(("METHOD", "ACCESS", "ROLE", "FIELDS"), rows)


def _role(method: Method) -> str:
    return "admin" if method.store_wide else short_name(sessiondb.types.TokenRole, method.needs)


def _field_names(method: Method) -> list[str]:
    return list(method.request_type.DESCRIPTOR.fields_by_name)
