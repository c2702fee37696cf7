"""Fills the store's records from TARS's JSON, whose keys are their fields' names."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from sessiondb_common.requests import enum_names, is_repeated
from sessiondb_engine.core.text import trim, whole_characters
from sessiondb_engine.core.times import from_text
from sessiondb_engine.errors import quote
from sessiondb_engine.providers.json_values import as_text

UNSET_TIME = "0001-01-01T00:00:00Z"

# What the store makes of an enum that is left unset.
_DEFAULTS = {
    "ContractStatus": "draft",
    "CriticStatus": "idle",
    "EvidenceType": "command_output_summary",
    "GoalStatus": "active",
    "PlanStatus": "executing",
    "ProofFailureState": "review",
    "ProofOrigin": "legacy",
    "ProofState": "reported",
    "TaskStatus": "pending",
}
_CASE_SENSITIVE = {"AutoResumeMode", "CriticStatus", "GoalStatus"}
_EMBEDDED_JSON = {"environment", "input", "artifact_digests"}
_INTEGER_BITS = {FieldDescriptor.TYPE_INT32: 32, FieldDescriptor.TYPE_INT64: 64}


@dataclass
class Remarks:
    """Where a record differs from its source."""

    repairs: list[str] = field(default_factory=list)
    unknown_keys: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.repairs or self.unknown_keys)


class _Unusable(Exception):
    """Its argument is what the value should have been."""


def fill(
    record: Any, given: dict[str, Any], remarks: Remarks, keys: Collection[str], where: str = ""
) -> None:
    """Takes what it can of `keys`. Null is absent, and `{}` is a setting that is present."""
    for key, value in given.items():
        if value is None:
            continue
        if key not in keys:
            remarks.unknown_keys.append(f"{record.DESCRIPTOR.name}.{key}")
            continue
        descriptor = record.DESCRIPTOR.fields_by_name[key]
        places = {f"{where}{key}": value}
        if is_repeated(descriptor) and isinstance(value, list):
            places = {f"{where}{key}[{n}]": each for n, each in enumerate(value)}
        for place, each in places.items():
            try:
                if each is not None:
                    _take(record, descriptor, each, remarks, place)
            except _Unusable as wanted:
                remarks.repairs.append(f"{place} is not {wanted}, and was left out.")
            except RecursionError:
                remarks.repairs.append(f"{place} is nested too deeply, and was left out.")


def _take(record: Any, descriptor: Any, value: Any, remarks: Remarks, place: str) -> None:
    nested, target = descriptor.message_type, getattr(record, descriptor.name)
    if nested is None:
        if descriptor.enum_type is not None:
            value = _enum(descriptor.enum_type, value, remarks, place)
        else:
            value = _scalar(descriptor, value)
        if is_repeated(descriptor):
            target.append(value)
        else:
            setattr(record, descriptor.name, value)
    elif nested.name == "Timestamp":
        if isinstance(value, str) and (time := from_text(trim(value))):
            target.CopyFrom(time)
        elif value not in ("", UNSET_TIME):
            raise _Unusable("an RFC 3339 time")
    elif isinstance(value, dict):
        target = target.add() if is_repeated(descriptor) else target
        target.SetInParent()
        fill(target, value, remarks, nested.fields_by_name, f"{place}.")
    else:
        raise _Unusable("an object")


def _enum(enum: Any, value: Any, remarks: Remarks, place: str) -> int:
    name = trim(as_text(value))
    numbers = {known: number for number, known in enum_names(enum).items()}
    number = numbers.get(name if enum.name in _CASE_SENSITIVE else name.lower())
    if number is None:
        outcome = f"became {_DEFAULTS[enum.name]}" if enum.name in _DEFAULTS else "was left out"
        remarks.repairs.append(f"{place} is the unknown {quote(name)}, and {outcome}.")
    return number or 0


def _scalar(descriptor: Any, value: Any) -> Any:
    if descriptor.name in _EMBEDDED_JSON:
        try:
            text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        except ValueError:
            raise _Unusable("JSON with finite numbers") from None
        return whole_characters(text)
    if descriptor.type == FieldDescriptor.TYPE_STRING:
        return whole_characters(as_text(value))
    if descriptor.type == FieldDescriptor.TYPE_BOOL:
        if not isinstance(value, bool):
            raise _Unusable("true or false")
        return value
    bits = _INTEGER_BITS.get(descriptor.type)
    largest = 2 ** (bits - 1) - 1 if bits else 1e308
    if type(value) not in (int, float) or not abs(value) <= largest or (bits and value % 1):
        raise _Unusable(f"a whole number of {bits} bits" if bits else "a finite number")
    return int(value) if bits else float(value)
