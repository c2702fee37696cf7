"""The release that wrote format 1, taken from the repository's history and run for real."""

import io
import os
import subprocess
import tarfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from .processes import python

_COMMIT = "92eb1d2"
_FOLDERS = ("client", "engine", "proto/python", "service")
# Answers each line with the value of that expression, or the reason of its error.
_PROGRAM = """
import sys, sessiondb
assert sessiondb.__file__.startswith(sys.argv[1]), sessiondb.__file__
for line in sys.stdin:
    try:
        print(repr(eval(line)).replace("\\n", " "), flush=True)
    except sessiondb.Error as error:
        print(error.reason, flush=True)
"""


def unpack(folder):
    """Skips the test in a checkout that lacks the history."""
    root = Path(__file__).parents[2]
    command = ["git", "-C", root, "archive", _COMMIT, *_FOLDERS]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"this checkout lacks commit {_COMMIT}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@contextmanager
def running(folder):
    """Yields a function that evaluates an expression in one process of that release."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(folder / f) for f in _FOLDERS)}
    with python(_PROGRAM, folder, env=environment, stdin=subprocess.PIPE) as process:

        def evaluate(expression):
            print(expression, file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, "the first release has crashed"
            return answer.rstrip("\n")

        yield evaluate
