"""Writes the generated files or, with --check, fails if they are out of date."""

import argparse
import sys
from pathlib import Path

from . import clients, messages, reference
from .schema import Schema

ROOT = Path(__file__).parents[2]
GENERATED_FOLDERS = ("proto/python/sessiondb_proto", "client/sessiondb/_generated")


def render_everything() -> dict[Path, str]:
    modules, descriptors = messages.compile_protos(ROOT / "proto")
    schema = Schema(descriptors)
    files = {f"proto/python/{name}": text for name, text in modules.items()}
    files["proto/python/sessiondb_proto/v1/__init__.py"] = messages.render_file_list(schema)
    files["client/sessiondb/types.py"] = messages.render_types(schema)
    files["client/sessiondb/_generated/__init__.py"] = messages.HEADER
    for flavour in clients.FLAVOURS:
        files[f"client/sessiondb/_generated/{flavour.module}.py"] = clients.render(schema, flavour)
    files["docs/api.md"] = reference.render(schema)
    return {ROOT / name: text for name, text in files.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check_only = parser.parse_args().check

    wanted = render_everything()
    present = {path for folder in GENERATED_FOLDERS for path in (ROOT / folder).rglob("*.py*")}
    left_over = {path for path in present - wanted.keys() if path.suffix != ".pyc"}
    outdated = {
        path
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    if check_only and (outdated or left_over):
        names = ", ".join(sorted(str(path.relative_to(ROOT)) for path in outdated | left_over))
        sys.exit(f"Out of date: {names}. Run `make generate`.")
    for path in left_over:
        path.unlink()
    for path in outdated:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(wanted[path], encoding="utf-8")


if __name__ == "__main__":
    main()
