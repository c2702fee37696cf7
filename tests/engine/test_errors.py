"""Errors on their way to another process."""

from sessiondb_engine import errors


def test_a_number_too_large_for_the_wire_travels_as_text():
    error = errors.LimitExceeded("TOO_LARGE", "Too long a wait.", amount=10**19, limit=2**63 - 1)

    arrived = errors.from_detail(errors.to_detail(error))

    assert arrived.facts == {"amount": str(10**19), "limit": 2**63 - 1}
