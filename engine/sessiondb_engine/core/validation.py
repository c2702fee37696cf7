"""Checks that many handlers make, so that their errors read alike."""

import json
import math
import re
from collections.abc import Set
from typing import Any, NoReturn

from .. import limits
from ..errors import Conflict, InvalidArgument, LimitExceeded, quote
from .text import trim

_CONTROL_FIELDS = {"update_mask", "expected_revision", "request_id", "fence"}
_JSON_STRING_OR_BRACKET = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[][{}]', re.DOTALL)


def invalid(field: str, problem: str) -> InvalidArgument:
    return InvalidArgument("INVALID_FIELD", f"{field} {problem}", field=field)


def require_short(text: str, field: str) -> str:
    if len(text) * 4 > limits.MAX_ID_BYTES:
        size = len(text.encode())
        limits.require_within(size, limits.MAX_ID_BYTES, field, "bytes", "Use a shorter one.")
    return text


def optional_id(text: str, field: str) -> str:
    return require_short(trim(text), field)


def require_id(text: str, field: str) -> str:
    return require_short(require_text(text, field), field)


def require_text(text: str, field: str) -> str:
    trimmed = trim(text)
    if not trimmed:
        raise invalid(field, "is blank. Give it a value.")
    return trimmed


def require_not_negative(number: float, field: str) -> None:
    if not math.isfinite(number) or number < 0:
        raise invalid(field, f"is {number}. Give a finite number, 0 or more.")


def require_known(message: Any, name: str, field: str) -> None:
    """A caller with a newer schema, or a raw number, can put anything in an enum."""
    number = getattr(message, name)
    enum = message.DESCRIPTOR.fields_by_name[name].enum_type
    if number not in enum.values_by_number:
        raise invalid(field, f"is {number}, which is no {enum.name}. Use one of its values.")


def known_or(enum: Any, number: int, default: Any) -> Any:
    """For an enum field that is marked as forgiving."""
    return number if number and number in enum.values() else default


def require_revision(request: Any, current: int, what: str) -> None:
    """Refuses a request whose `expected_revision` is set and stale."""
    if request.HasField("expected_revision") and request.expected_revision != current:
        raise Conflict(
            "STALE_REVISION",
            f"{what} is at revision {current}, but the request expected "
            f"{request.expected_revision}. Nothing was written. Read it again, then retry.",
            current_revision=current,
            expected_revision=request.expected_revision,
        )


def masked_fields(request: Any, never: Set[str]) -> set[str]:
    """The fields that an update is to change: those in its mask, or else those that are set."""
    allowed = set(request.DESCRIPTOR.fields_by_name) - never - _CONTROL_FIELDS
    if not request.update_mask.paths:
        return {field.name for field, _ in request.ListFields() if field.name in allowed}
    for path in request.update_mask.paths:
        if path not in allowed:
            raise invalid(
                "update_mask", f"names {quote(path)}. Choose from: {', '.join(sorted(allowed))}."
            )
    return set(request.update_mask.paths)


def require_json(text: str, field: str) -> None:
    # Depth is measured first, as the parser would run out of stack.
    depth = 0
    for token in _JSON_STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.MAX_JSON_DEPTH:
            raise LimitExceeded(
                "TOO_DEEP",
                f"{field} nests more than {limits.MAX_JSON_DEPTH} levels deep. Flatten it.",
                field=field,
                limit=limits.MAX_JSON_DEPTH,
            )

    def refuse(constant: str) -> NoReturn:
        raise invalid(field, f"holds {constant}, which JSON does not allow. Use null or text.")

    try:
        json.loads(text, parse_constant=refuse, parse_int=str)
    except json.JSONDecodeError as error:
        raise invalid(
            field, f"is not JSON: {error.msg} at character {error.pos}. Give a JSON value."
        ) from None
