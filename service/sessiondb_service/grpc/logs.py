"""The server's log: a line for each record, on standard error.

An exception's text may hold stored data, so only its type, reason and place are written.
"""

import json
import logging
import sys
import threading
import traceback
from datetime import UTC, datetime
from typing import Any

from sessiondb_engine.errors import Error


def start_logging(level: str, form: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(LineFormatter(form == "json" if form else not sys.stderr.isatty()))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # Ours alone: what libraries log at the lower levels may quote requests.
    logging.getLogger("sessiondb").setLevel(level.upper())
    threading.excepthook = lambda failure: logging.getLogger("sessiondb").error(
        "A thread failed", exc_info=failure.exc_value
    )


class LineFormatter(logging.Formatter):
    """A record's facts go in `extra={"facts": {…}}`."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), _message(record)
        facts: dict[str, Any] = dict(getattr(record, "facts", {}))
        if record.name != "sessiondb":
            facts["logger"] = record.name
        if record.exc_info and record.exc_info[1] is not None:
            facts["exceptions"] = _chain(record.exc_info[1])
        if self._as_json:
            return json.dumps({"time": time, "level": level, "message": message, **facts})
        pairs = (f"{name}={json.dumps(value)}" for name, value in facts.items())
        return " ".join([time, f"{level:<7}", json.dumps(message)[1:-1], *pairs])


def _message(record: logging.LogRecord) -> str:
    if record.name == "asyncio":  # It goes on to print the task, with its exception and arguments.
        return str(record.msg).partition("\n")[0].partition("(")[0]
    text = str(_without_text(record.msg))
    arguments: Any = record.args
    if isinstance(arguments, tuple):
        arguments = tuple(map(_without_text, arguments))
    try:
        return text % arguments if arguments else text
    except (TypeError, ValueError, KeyError):  # logging would print the arguments whole.
        return text


def _without_text(value: object) -> object:
    if isinstance(value, Error):
        hook = f" by {value.facts['hook']}" if "hook" in value.facts else ""
        return f"{type(value).__name__} {value.reason}{hook}"
    return type(value).__name__ if isinstance(value, BaseException) else value


def _chain(exception: BaseException) -> list[dict[str, object]]:
    """The exception, then its causes."""
    chain = [exception]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return [
        {
            "type": _without_text(each),
            "stack": [
                f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
                for frame, line in traceback.walk_tb(each.__traceback__)
            ],
        }
        for each in chain
    ]
