"""The real command, and Python programs, as child processes."""

import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "sessiondb_service"]


@contextmanager
def running(arguments, **options):
    """A child whose output can be read. It is killed at the end if it is still there."""
    with subprocess.Popen(
        [str(argument) for argument in arguments], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def python(program, *arguments, **options):
    return running([sys.executable, "-c", program, *arguments], **options)


@contextmanager
def sidecar(store, *arguments, **options):
    """Runs `sessiondb serve`. Yields the process, with the address in its `target`."""
    with running([*COMMAND, "--db", store, "serve", *arguments], **options) as process:
        banner = process.stdout.readline()
        assert banner.startswith("Serving on "), f"the server did not start: {banner!r}"
        process.target = banner.removeprefix("Serving on ").rstrip("\n")
        yield process
