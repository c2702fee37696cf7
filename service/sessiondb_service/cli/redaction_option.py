"""`--redact`, for a server and for a token."""

from collections.abc import Collection

import click

from sessiondb.types import RedactionPolicy

_FIELDS = {name.replace("_", "-"): name for name in RedactionPolicy.DESCRIPTOR.fields_by_name}


class _Parts(click.Choice[str]):
    def split_envvar_value(self, rv: str) -> list[str]:
        return rv.replace(",", " ").split()


PARTS = _Parts([*_FIELDS, "all"])


def policy_of(parts: Collection[str]) -> RedactionPolicy:
    return RedactionPolicy(
        **{name: part in parts or "all" in parts for part, name in _FIELDS.items()}
    )


def parts_of(policy: RedactionPolicy) -> list[str]:
    return [part for part, name in _FIELDS.items() if getattr(policy, name)]
