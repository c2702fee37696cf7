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


def record(log: Path, every_seconds: float) -> None:
    """Adds this process's readings to the file, for as long as it lives."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _MallocInfo

    def keep_recording() -> None:
        while True:
            reading = {RESIDENT: heap_megabytes(os.getpid())}  # With the garbage still in it.
            gc.collect()
            malloc = mallinfo()
            reading |= {
                ALLOCATED: (malloc.uordblks + malloc.hblkhd) / 1e6,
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
    return {gauge: [each[gauge] for each in readings] for gauge in readings[0]}
