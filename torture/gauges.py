"""What a process holds, measured from inside it. Linux with glibc only.

Resident memory moves in steps of megabytes, so a slow leak hides in it for hours. The allocators'
own counts show one of a few bytes to a call.
"""

import ctypes
import gc
import json
import os
import sys
import threading
import time
from pathlib import Path

from .harness import heap_megabytes

# malloc counts each thread's cache of freed blocks as in use, and those take hours to fill.
EXACT = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}

RESIDENT = "resident MB"
ALLOCATED = "allocated MB"
OBJECTS = "Python objects"
THREADS = "threads"
DESCRIPTORS = "descriptors"


class _MallocInfo(ctypes.Structure):
    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in (
            *("arena", "ordblks", "smblks", "hblks", "hblkhd"),
            *("usmblks", "fsmblks", "uordblks", "fordblks", "keepcost"),
        )
    )


def allocated_bytes() -> int:
    """What malloc has given out. It is exact in a process that was started with `EXACT`."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _MallocInfo
    gc.collect()
    malloc = mallinfo()
    return int(malloc.uordblks + malloc.hblkhd)


def record(log: Path, every_seconds: float) -> None:
    """Adds this process's readings to the file, for as long as it lives.

    Without `EXACT` it reads only resident memory, and spares the process the collections.
    """
    is_exact = EXACT.items() <= os.environ.items()

    def keep_recording() -> None:
        while True:
            reading = {RESIDENT: heap_megabytes(os.getpid())}  # With the garbage still in it.
            if is_exact:
                reading |= {
                    ALLOCATED: allocated_bytes() / 1e6,
                    OBJECTS: sys.getallocatedblocks(),
                    THREADS: len(os.listdir("/proc/self/task")),
                    DESCRIPTORS: len(os.listdir("/proc/self/fd")),
                }
            with log.open("a") as file:
                print(json.dumps({"at": time.monotonic(), **reading}), file=file)
            time.sleep(every_seconds)

    threading.Thread(target=keep_recording, daemon=True).start()


def read(log: Path, since: float, until: float) -> dict[str, list[float]]:
    """Each gauge's readings between two times of `time.monotonic`."""
    whole_lines = log.read_text().split("\n")[:-1]
    readings = [each for each in map(json.loads, whole_lines) if since <= each.pop("at") <= until]
    return {gauge: [each[gauge] for each in readings] for gauge in (readings or [{}])[0]}
