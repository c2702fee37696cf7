"""`--import`, `--export` and `--replace`, which `cost` and `savings` share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from sessiondb._transfer import accounting

from ..presentation.safe_text import safe_line
from .output.json_output import print_json
from .output.terminal import note, say
from .session_lookup import find_session
from .settings import Settings

_FILE = click.Path(dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Transfer:
    path: Path
    is_import: bool
    replace: bool

    def run(
        self, settings: Settings, form: accounting.Format, session: str | None, as_json: bool
    ) -> None:
        if not session and (form is accounting.TRACKER or not self.is_import):
            raise click.UsageError(f"Name the SESSION whose {form.what} the file is for.")
        warnings = []
        if self.is_import:
            with settings.connect() as db:
                imported = form.load(db, self.path, session, self.replace)
            session_ids, warnings = imported.session_ids, imported.warnings
        else:
            with settings.reading() as db:
                session_ids = [find_session(db, session or "").id]
                form.save(db, self.path, session_ids[0])
        if as_json:
            print_json({"path": str(self.path), "session_ids": session_ids, "warnings": warnings})
            return
        for warning in warnings:
            note(f"{self.path}: {warning}")
        verb, direction = ("Imported", "from") if self.is_import else ("Exported", "to")
        owners = ", ".join(session_ids) or "no session"
        say(safe_line(f"{verb} the {form.what} of {owners} {direction} {self.path}."))


def transfer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command the parameter `transfer`, which is None unless a file was named."""

    @click.option("--import", "source", type=_FILE, help="Read this JSON file into the store.")
    @click.option("--export", "target", type=_FILE, help="Write SESSION's as this JSON file.")
    @click.option("--replace", is_flag=True, help="Let --import replace what the session has.")
    @wraps(command)
    def with_transfer(source: Path | None, target: Path | None, replace: bool, **rest: Any) -> None:
        if source and target:
            raise click.UsageError("Give --import or --export, not both.")
        if replace and not source:
            raise click.UsageError("--replace goes with --import.")
        path = source or target
        command(transfer=Transfer(path, bool(source), replace) if path else None, **rest)

    return with_transfer
