"""The filters that templates use."""

import re
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_common.requests import enum_names
from sessiondb_engine.core.times import NS_PER_SECOND
from sessiondb_engine.domains.costs.amounts import format_usd
from sessiondb_engine.domains.savings.ledger import percent_saved
from sessiondb_engine.domains.sessions.projects import project_of
from sessiondb_engine.domains.timeline.wording import short_duration

from ..presentation.agents import agent_status
from ..presentation.plans import PROOF_WORDS, count_tasks, progress, verdict
from ..presentation.safe_text import safe
from ..presentation.spend import dollars
from ..presentation.wording import counted, local_time, short_age, short_count

_NANO_USD_PER_CENT = 10_000_000
_FENCED = re.compile(r"(?m)^ {0,3}```[\w+#-]{0,12}\n((?:(?! {0,3}```).*\n)*) {0,3}```[ \t]*$")
_QUOTED = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")


def age(timestamp: Timestamp) -> str:
    return short_age(time.time() - timestamp.seconds)


def long_duration(duration_ns: int) -> str:
    """In its two largest units, as in `3h 20m`."""
    minutes, seconds = divmod(duration_ns // NS_PER_SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "d"), (hours, "h"), (minutes, "m"), (seconds, "s")]
    first = next((place for place, (count, _) in enumerate(parts) if count), 0)
    return " ".join(f"{count:,}{unit}" for count, unit in parts[first : first + 2] if count) or "0s"


def usd(nano_usd: int) -> str:
    """To the cent, unless the amount is so small that this would hide it."""
    if nano_usd < 10 * _NANO_USD_PER_CENT:
        return format_usd(nano_usd)
    whole, cents = divmod((nano_usd + _NANO_USD_PER_CENT // 2) // _NANO_USD_PER_CENT, 100)
    return f"${whole:,}.{cents:02}"


def enum_name(message: Any, field: str) -> str:
    names = enum_names(message.DESCRIPTOR.fields_by_name[field].enum_type)
    return names.get(getattr(message, field), "")


def prose_parts(text: str) -> Iterator[tuple[str, str]]:
    """Splits text into `plain`, `code` and `block`. Nothing else of Markdown is interpreted."""
    for number, part in enumerate(_FENCED.split(safe(text))):
        if number % 2:
            yield "block", part.rstrip("\n")
        else:
            for position, piece in enumerate(_QUOTED.split(part.strip("\n"))):
                yield "code" if position % 2 else "plain", piece


FILTERS: dict[str, Any] = {
    "age": age,
    "agent_status": agent_status,
    "counted": counted,
    "dollars": partial(dollars, write=usd),
    "enum_name": enum_name,
    "figure": "{:,}".format,
    "local_time": local_time,
    "long_duration": long_duration,
    "percent_saved": percent_saved,
    "printable": safe,
    "progress": progress,
    "project": project_of,
    "proof": PROOF_WORDS.get,
    "prose_parts": prose_parts,
    "short_count": short_count,
    "short_duration": short_duration,
    "task_count": count_tasks,
    "usd": usd,
    "verdict": verdict,
}
