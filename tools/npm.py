"""Runs a script that needs npm packages, in a folder of its own."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any


def has_node() -> bool:
    return all(map(shutil.which, ("node", "npm")))


def install(folder: Path, *packages: str) -> None:
    command = ["npm", "install", "--prefix", str(folder), "--ignore-scripts", "--no-audit"]
    subprocess.run([*command, *packages], check=True, capture_output=True)


def run_script(folder: Path, script: str, given: Any) -> Any:
    """The script is a module that has `given`, and leaves its answer in `answer`."""
    reading = 'import fs from "node:fs"; const given = JSON.parse(fs.readFileSync(0)); let answer;'
    (path := folder / "script.mjs").write_text(
        f"{reading}\n{script}\nconsole.log(JSON.stringify(answer));"
    )
    done = subprocess.run(["node", path], input=json.dumps(given), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr[-4_000:])
    return json.loads(done.stdout.splitlines()[-1])
