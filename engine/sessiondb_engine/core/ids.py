"""Ids that sort by time, so that new ones land side by side in an index."""

import os
import random

# Our own generator: a program may seed the shared one, and os.urandom gives up the GIL.
_random = random.Random()
os.register_at_fork(after_in_child=_random.seed)

_VERSION_AND_VARIANT = 0x7 << 76 | 0b10 << 62
_RANDOM_BITS = (1 << 80) - 1 & ~(0xF << 76 | 0b11 << 62)


def uuid7(time_ns: int) -> str:
    milliseconds = max(0, time_ns // 1_000_000)
    number = milliseconds << 80 | _VERSION_AND_VARIANT | _random.getrandbits(80) & _RANDOM_BITS
    digits = number.to_bytes(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"
