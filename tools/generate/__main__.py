"""Writes the generated files or, with --check, fails if they are out of date."""

import argparse
import sys
from pathlib import Path

from . import clients, go, messages, reference, typescript
from .schema import Schema

ROOT = Path(__file__).parents[2]
# A file that matches and is no longer generated is removed.
PYTHON_FILES = ("proto/python/sessiondb_proto/**/*.py*", "client/sessiondb/_generated/*.py*")
OTHER_LANGUAGES_FILES = ("client/go/pb/*.pb.go", "client/typescript/src/gen/**/*.ts")


def render_everything(all_languages: bool) -> dict[Path, str]:
    modules, descriptors = messages.compile_protos(ROOT / "proto")
    schema = Schema(descriptors)
    files = {f"proto/python/{name}": text for name, text in modules.items()}
    files["proto/python/sessiondb_proto/v1/__init__.py"] = messages.render_file_list(schema)
    files["client/sessiondb/types.py"] = messages.render_types(schema)
    files["client/sessiondb/_generated/__init__.py"] = messages.HEADER
    for flavour in clients.FLAVOURS:
        files[f"client/sessiondb/_generated/{flavour.module}.py"] = clients.render(schema, flavour)
    files["docs/api.md"] = reference.render(schema)
    if all_languages:
        files |= go.render(schema, ROOT) | typescript.render(schema, ROOT)
    return {ROOT / name: text for name, text in files.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument(
        "--all-languages", action="store_true", help="Go and TypeScript too; needs go and npm"
    )
    options = parser.parse_args()

    wanted = render_everything(options.all_languages)
    patterns = PYTHON_FILES + (OTHER_LANGUAGES_FILES if options.all_languages else ())
    present = {path for pattern in patterns for path in ROOT.glob(pattern)}
    left_over = {path for path in present - wanted.keys() if path.suffix != ".pyc"}
    outdated = {
        path
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    if options.check and (outdated or left_over):
        names = ", ".join(sorted(str(path.relative_to(ROOT)) for path in outdated | left_over))
        sys.exit(f"Out of date: {names}. Run `make generate`.")
    for path in left_over:
        path.unlink()
    for path in outdated:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(wanted[path], encoding="utf-8")


if __name__ == "__main__":
    main()
