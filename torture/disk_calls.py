"""Watches the system calls by which a process changes files, and makes them fail."""

import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

_HOOK_TYPE = ctypes.CFUNCTYPE(
    ctypes.c_long, ctypes.c_int, ctypes.c_int, ctypes.c_void_p, ctypes.c_long, ctypes.c_long
)


class Kind(IntEnum):
    WRITE = 0
    SYNC = 1
    TRUNCATE = 2
    RENAME = 3


class Call(NamedTuple):
    kind: Kind
    descriptor: int
    data: bytes
    offset: int


def restart_with_hook() -> None:
    """Runs this program again with disk_hook.c preloaded, unless it is already."""
    if hasattr(ctypes.CDLL(None), "disk_hook"):
        os.unlink(os.environ.pop("LD_PRELOAD"))
        return
    descriptor, library = tempfile.mkstemp(suffix=".so")
    os.close(descriptor)
    source = Path(__file__).with_name("disk_hook.c")
    subprocess.run(["cc", "-O", "-shared", "-fPIC", "-o", library, source], check=True)
    os.execve(sys.executable, sys.orig_argv, os.environ | {"LD_PRELOAD": library})


@contextmanager
def watching(decide: Callable[[Call], int]) -> Iterator[None]:
    """`decide` returns how many of a write's bytes go through, or an errno as a negative number."""
    failures: list[BaseException] = []

    def hook(kind: int, descriptor: int, data: int | None, size: int, offset: int) -> int:
        try:
            return decide(Call(Kind(kind), descriptor, ctypes.string_at(data or 0, size), offset))
        except BaseException as failure:  # It cannot pass through C.
            failures.append(failure)
            return size

    callback = _HOOK_TYPE(hook)
    slot = ctypes.c_void_p.in_dll(ctypes.CDLL(None), "disk_hook")
    slot.value = ctypes.cast(callback, ctypes.c_void_p).value
    try:
        yield
    finally:
        slot.value = None
    if failures:
        raise failures[0]
