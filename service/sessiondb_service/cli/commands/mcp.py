"""`sessiondb mcp`."""

from importlib.util import find_spec

import click

from sessiondb_engine.domains.lessons.scope import owner_scope

from ..settings import Settings


@click.command()
@click.option("--write", is_flag=True, help="Also offer the tools that record and claim.")
@click.option("--owner", help="Reach only this owner's sessions and lessons.")
@click.option(
    "--scope",
    metavar="NAME",
    help="Which set of lessons. By default `default`, or `owner:OWNER` with --owner.",
)
@click.option(
    "--max-tokens",
    type=click.IntRange(300, 100_000),
    metavar="N",
    default=2_000,
    show_default=True,
    help="The most that one answer may have.",
)
@click.pass_obj
def mcp(
    settings: Settings, write: bool, owner: str | None, scope: str | None, max_tokens: int
) -> None:
    """Serve sessions, lessons and tasks to a coding agent.

    It speaks the Model Context Protocol on standard input and output, so the agent starts it:

    \b
      claude mcp add --scope user sessiondb -- sessiondb mcp
      codex mcp add sessiondb -- sessiondb mcp

    It only reads, unless it is given --write.
    """
    if owner is not None and not (owner := owner.strip()):
        raise click.BadParameter(
            "it is blank. Name an owner, or leave it out.", None, None, "--owner"
        )
    if find_spec("mcp") is None:
        raise click.ClickException(
            "The MCP server needs the mcp extra, which is not installed. "
            "In sessiondb's source folder, run: pip install '.[mcp]'"
        )
    from ...mcp.access import Access
    from ...mcp.server import mcp_server

    with settings.connect() if write else settings.following() as db:
        scope = scope or (owner_scope(owner) if owner else "")
        db.get_lesson_stats(scope=scope)  # A wrong scope or server is an error now, not later.
        with mcp_server(Access(db, owner, scope, max_tokens), may_write=write) as server:
            server.run()
