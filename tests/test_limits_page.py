"""docs/limits.md gives every limit, at the value that the code has."""

import importlib
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
DAY = 86_400
UNITS = {
    **dict.fromkeys(("", "byte", "second"), 1),
    "KiB": 2**10,
    "MiB": 2**20,
    "GiB": 2**30,
    "minute": 60,
    "hour": 3_600,
    "day": DAY,
    "year": 365 * DAY,
    "dollar": 10**9,
}
# Each sizes a step of the work, or follows from a limit that is listed.
INTERNAL = {
    "MAX_BYTES_PER_COMMIT",
    "MAX_BYTES_PER_PART",
    "MAX_FINDINGS_PER_COMMIT",
    "MAX_GRPC_MESSAGE_BYTES",
    "MAX_INT64",
    "MAX_MESSAGES_PER_PART",
    "MAX_RECORDS_PER_COMMIT",
    "MAX_SESSIONS_PER_COMMIT",
}

FIGURES = re.findall(
    r"([\d,]+) (?:([A-Za-z]+?)s? )?<!-- (\w+) -->", (ROOT / "docs/limits.md").read_text()
)
# Each constant of the product, with its module.
CONSTANTS = [
    (name, ".".join(path.relative_to(ROOT / folder).with_suffix("").parts))
    for folder in ("client", "common", "engine", "service")
    for path in (ROOT / folder).glob("sessiondb*/**/*.py")
    if "adapters" not in path.parts  # They need their frameworks, and have pages of their own.
    for name in re.findall(r"^([A-Z_][A-Z_0-9]*) = ", path.read_text(), re.MULTILINE)
]


def values_of(wanted):
    modules = (module for name, module in CONSTANTS if name == wanted)
    return [getattr(importlib.import_module(module), wanted) for module in modules]


def test_each_figure_is_the_value_of_its_constant():
    wrong = [
        (name, f"{number} {unit}", values_of(name))
        for number, unit, name in FIGURES
        if int(number.replace(",", "")) * UNITS[unit] not in values_of(name)
    ]

    assert wrong == []


def test_every_limit_has_a_figure():
    limits = {name for name, _ in CONSTANTS if re.match(r"MAX_|[A-Z]+_RETENTION_SECONDS", name)}

    assert limits - {name for _, _, name in FIGURES} == INTERNAL
