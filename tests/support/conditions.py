"""Waiting for something to come true, however busy the machine is."""

import time

_PATIENCE_SECONDS = 60


def eventually(holds):
    """Whether it came to hold. Only a failure takes long."""
    give_up_at = time.monotonic() + _PATIENCE_SECONDS
    while not (outcome := holds()) and time.monotonic() < give_up_at:
        time.sleep(0.01)
    return outcome
