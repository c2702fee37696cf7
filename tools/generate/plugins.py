"""Runs protoc with the plug-in of another language."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .schema import Schema


def run_tool(command: Sequence[str], folder: Path) -> str:
    if shutil.which(command[0]) is None:
        sys.exit(f"{command[0]} is not on PATH. Install it, or leave out --all-languages.")
    done = subprocess.run(command, cwd=folder, check=False, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}`{' '.join(command[:3])}` failed in {folder}.")
    return done.stdout


def run_plugin(schema: Schema, root: Path, plugin: Path, options: Sequence[str]) -> dict[str, str]:
    """The plug-in's files for the public schema, by path."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "grpc_tools.protoc", "-I."]
        command += [f"--plugin=protoc-gen-other={plugin}", f"--other_out={scratch}"]
        command += [f"--other_opt={option}" for option in options]
        run_tool([*command, *(file.name for file in schema.files)], root / "proto")
        return {
            path.relative_to(scratch).as_posix(): path.read_text(encoding="utf-8")
            for path in Path(scratch).rglob("*")
            if path.is_file()
        }
