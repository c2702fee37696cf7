"""The `sessiondb_proto` package and `sessiondb.types`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf import descriptor_pb2

from .schema import Schema, module_name

HEADER = "# Generated from the proto files by `make generate`. DO NOT EDIT.\n"


def compile_protos(folder: Path) -> tuple[dict[str, str], descriptor_pb2.FileDescriptorSet]:
    """Runs protoc. Returns the Python files by path, and the descriptors with their comments."""
    sources = sorted(str(path.relative_to(folder)) for path in folder.glob("sessiondb/**/*.proto"))
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch)
        command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *sources]
        command += [f"--python_out={output}", f"--pyi_out={output}", "--include_source_info"]
        command += [f"--descriptor_set_out={output / 'descriptors'}", "--include_imports"]
        if subprocess.run(command, cwd=folder, check=False).returncode:
            sys.exit("protoc failed.")
        files = {"sessiondb_proto/py.typed": ""}
        for path in (output / "sessiondb").rglob("*_pb2.py*"):
            name = "sessiondb_proto" / path.relative_to(output / "sessiondb")
            files[name.as_posix()] = _move_to_own_package(path.read_text(encoding="utf-8"))
            files |= {(parent / "__init__.py").as_posix(): HEADER for parent in name.parents[:-1]}
        descriptors = (output / "descriptors").read_bytes()
    return files, descriptor_pb2.FileDescriptorSet.FromString(descriptors)


def _move_to_own_package(source: str) -> str:
    """protoc puts the modules under `sessiondb`, which is the client's package."""
    source = re.sub(r"^from sessiondb\.", "from sessiondb_proto.", source, flags=re.MULTILINE)
    return re.sub(r"\(DESCRIPTOR, 'sessiondb\.", "(DESCRIPTOR, 'sessiondb_proto.", source)


def render_file_list(schema: Schema) -> str:
    modules = sorted({module_name(service) for service in schema.services})
    lines = [HEADER, *(f"from . import {module}" for module in modules), "", "SERVICES = ("]
    for service in schema.services:
        lines.append(f'    {module_name(service)}.DESCRIPTOR.services_by_name["{service.name}"],')
    return "\n".join([*lines, ")", ""])


def render_types(schema: Schema) -> str:
    exports = [(module_name(each), each.name) for each in schema.resources + schema.enums]
    exports += [(module_name(enum), value.name) for enum in schema.enums for value in enum.values]
    lines = [HEADER + '"""The messages and enums that calls take and return."""', ""]
    for module in sorted({module for module, _ in exports}):
        names = sorted(name for source, name in exports if source == module)
        lines += [f"from sessiondb_proto.v1.{module} import (", *(f"    {n}," for n in names), ")"]
    names = sorted(name for _, name in exports)
    return "\n".join([*lines, "", "__all__ = [", *(f'    "{name}",' for name in names), "]", ""])
