"""The standard streams, which may be closed or may lead to a full disk."""

import io
import os
import sys


def prepare_streams() -> None:
    """One that was closed when the command began counts as the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        # With PYTHONUNBUFFERED, a write that a full disk cuts short would pass for a whole one.
        buffered = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, line_buffering=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every locale has every character.


def discard_output() -> None:
    """Or Python would complain as it flushed the rest on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
