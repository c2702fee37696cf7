"""`sessiondb token`."""

import secrets
from datetime import UTC, datetime

import click

from sessiondb import to_json
from sessiondb.types import Token, TokenRole
from sessiondb_engine.core.protobufs import short_name

from ...presentation.wording import local_time
from ..output.json_output import json_option, print_json
from ..output.tables import print_table
from ..output.terminal import note, say
from ..redaction_option import PARTS, parts_of, policy_of
from ..settings import Settings
from ..time_options import parse_duration

# Lets a scanner of leaked secrets tell ours.
_SECRET_PREFIX = "sdb_"
_COLUMNS = ("ID", "CREATED", "EXPIRES", "ROLE", "NAMESPACES", "REDACTS", "NAME")


def _parse_expiry(_: click.Context, __: click.Parameter, text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        if duration := parse_duration(text):
            return datetime.now(UTC) + duration
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(
            f"{text!r} is not a time. Write it as 12h, 90d, 2027-05-01 or 2027-05-01T09:30."
        ) from None


@click.group()
def token() -> None:
    """Create, list and revoke the tokens that servers accept."""


@token.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice([short_name(TokenRole, role) for role in TokenRole.values() if role]),
    required=True,
    help="A monitor reads live state only. An admin writes, and also manages tokens.",
)
@click.option(
    "--namespace",
    "namespaces",
    metavar="NAME",
    multiple=True,
    help="Repeat it for each, or give '*' for every one. By default the current namespace.",
)
@click.option(
    "--redact",
    type=PARTS,
    multiple=True,
    help="Blank this part of the live state for the token. Repeat it for each part.",
)
@click.option(
    "--expires",
    metavar="TIME",
    callback=_parse_expiry,
    help="After a time such as 90d, or at a local time such as 2027-05-01. By default never.",
)
@json_option
@click.pass_obj
def create(
    settings: Settings,
    name: str,
    role: str,
    namespaces: tuple[str, ...],
    redact: tuple[str, ...],
    expires: datetime | None,
    as_json: bool,
) -> None:
    """Create a token, and print its secret this once."""
    secret = _SECRET_PREFIX + secrets.token_urlsafe(32)
    with settings.connect() as db:
        created = db.create_token(
            name,
            secret=secret,
            role=TokenRole.Value(f"TOKEN_ROLE_{role.upper()}"),
            namespaces=namespaces,
            redact=policy_of(redact),
            expires_at=expires,
        )
        if expires and not created.HasField("expires_at"):  # The first release ignores the field.
            db.revoke_token(created.id)
            raise click.ClickException(
                "The server is too old to let a token expire, so none was made. Upgrade it first."
            )
    if as_json:
        print_json({**to_json(created), "secret": secret})
    else:
        note(f"Created {_describe(created)}. Keep its secret, which cannot be shown again:")
        say(secret)


@token.command("list")
@json_option
@click.pass_obj
def list_(settings: Settings, as_json: bool) -> None:
    """List the tokens, oldest first."""
    with settings.reading() as db:
        tokens = sorted(db.list_tokens(), key=lambda each: each.created_at.ToNanoseconds())
    if as_json:
        print_json({"tokens": iter(tokens)})
    elif tokens:
        print_table(_COLUMNS, map(_row, tokens))
    else:
        note("There are no tokens. Make one with `sessiondb token create`.")


@token.command()
@click.argument("id_or_name", metavar="TOKEN")
@json_option
@click.pass_obj
def revoke(settings: Settings, id_or_name: str, as_json: bool) -> None:
    """Revoke a token at once. TOKEN is its id, or a name that no other has."""
    with settings.changing() as db:
        named = [each.id for each in db.list_tokens() if id_or_name in (each.id, each.name)]
        if len(named) > 1 and id_or_name not in named:
            raise click.ClickException(
                f"Several tokens have that name. Give one of: {', '.join(named)}."
            )
        revoked = db.revoke_token(named[0] if len(named) == 1 else id_or_name)
    if as_json:
        print_json(revoked)
    else:
        note(f"Revoked {_describe(revoked)}.")


def _describe(described: Token) -> str:
    role = short_name(TokenRole, described.role)
    rights = f"{role} in {', '.join(described.namespaces)}"
    if described.HasField("expires_at"):
        rights += f", until {local_time(described.expires_at)}"
    return f"token {described.id} ({described.name}: {rights})"


def _row(listed: Token) -> list[str]:
    return [
        listed.id,
        local_time(listed.created_at),
        local_time(listed.expires_at) if listed.HasField("expires_at") else "",
        short_name(TokenRole, listed.role),
        ",".join(listed.namespaces),
        ",".join(parts_of(listed.redact)),
        listed.name,
    ]
