"""The namespaces that a token has."""

from collections.abc import Collection

EVERY_NAMESPACE = "*"


def covers(held: Collection[str], wanted: Collection[str]) -> bool:
    return EVERY_NAMESPACE in held or all(namespace in held for namespace in wanted)
