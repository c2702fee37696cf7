"""sessiondb as a user has it: built, and installed outside the checkout."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@cache
def installed():
    """Options for a child process, which then imports the built packages and not the source."""
    pytest.importorskip("hatchling", reason="hatchling, which builds the wheel, is not installed")
    folder = tempfile.mkdtemp(prefix="sessiondb-wheel-")
    atexit.register(shutil.rmtree, folder)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--no-build-isolation", "--target", folder, ROOT], check=True)
    options = {"env": os.environ | {"PYTHONPATH": folder}, "cwd": folder}
    probe = [sys.executable, "-c", "import sessiondb; print(sessiondb.__file__)"]
    assert subprocess.check_output(probe, text=True, **options).startswith(folder)
    return options
