"""The page says things as the command line does. All that it borrows comes through here."""

import re
import time
from collections.abc import Iterator
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb._requests import enum_names
from sessiondb_engine.costs.amounts import format_usd
from sessiondb_engine.savings.ledger import percent_saved
from sessiondb_engine.timeline import wording as timeline

from ..cli.commands import cost
from ..cli.output import agents, plan, transcript
from ..cli.output.safe_text import safe
from ..cli.output.wording import counted, local_time

agents_summary = agents.summary
agent_status = agents._status
by_urgency = agents._by_urgency
short_count = agents._short_count
speaker = transcript._speaker
tool_arguments = transcript._arguments
dollars = cost._dollars
family = cost._family
family_spend = cost._family_spend
spend_label = cost._value

_FENCED = re.compile(r"(?m)^ {0,3}```[\w+#-]{0,12}\n((?:(?! {0,3}```).*\n)*) {0,3}```[ \t]*$")
_QUOTED = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")


def age(timestamp: Timestamp) -> str:
    return agents._short_age(time.time() - timestamp.seconds)


def enum_name(message: Any, field: str) -> str:
    names = enum_names(message.DESCRIPTOR.fields_by_name[field].enum_type)
    return names.get(getattr(message, field), "")


def verdict(evidence: dict[str, Any]) -> str:
    """Its type, and how far its claim has been checked."""
    return safe(plan._evidence(evidence, 0)[0])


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
    "dollars": dollars,
    "enum_name": enum_name,
    "figure": "{:,}".format,
    "local_time": local_time,
    "long_duration": timeline._long_duration,
    "percent_saved": percent_saved,
    "progress": plan.progress,
    "proof": plan._PROOF.get,
    "prose_parts": prose_parts,
    "short_count": short_count,
    "short_duration": timeline._short_duration,
    "task_count": plan._count,
    "usd": format_usd,
    "verdict": verdict,
}
