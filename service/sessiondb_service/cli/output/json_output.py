"""`--json`."""

import json
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import click
from google.protobuf.message import Message

from sessiondb import to_json

from ...presentation.safe_text import UNPRINTABLE

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(document: Message | Mapping[str, Any]) -> None:
    """Prints an object. A member that is an iterator is streamed, one element to a line."""
    members = to_json(document) if isinstance(document, Message) else document
    separator = "{"
    for name, value in members.items():
        click.echo(f"{separator}\n  {_dumps(name)}: ", nl=False)
        if isinstance(value, Iterator):
            _stream_array(value)
        else:
            click.echo(_dumps(value, indent=2).replace("\n", "\n  "), nl=False)
        separator = ","
    click.echo("\n}" if members else "{}")


def print_json_line(value: Message) -> None:
    click.echo(_dumps(value))


def _stream_array(elements: Iterator[Any]) -> None:
    separator = "["
    for element in elements:
        click.echo(f"{separator}\n    {_dumps(element)}", nl=False)
        separator = ","
    click.echo("[]" if separator == "[" else "\n  ]", nl=False)


def _dumps(value: Any, indent: int | None = None) -> str:
    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(value, default=to_json, ensure_ascii=not is_utf8, indent=indent)
    # JSON allows some characters that a terminal would act on. Escaped, they mean the same.
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
