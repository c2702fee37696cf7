"""The API reference, as Markdown."""

from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from .clients import HAND_WRITTEN, parameters
from .schema import PACKAGE, WITHOUT_METHOD, Rpc, Schema, is_map, is_repeated, short_names

INTRODUCTION = """\
<!-- Generated from the proto files by `make generate`. DO NOT EDIT. -->
# API reference

Each RPC of the package `sessiondb.v1` is a method of the Python clients, under its name in
snake_case. [Python](python.md) gives the rules that all of them share.
"""
# The groups of the README's table of pages, with the services in each.
GROUPS = {
    "State": "Session Transcript Item Fork Task Goal Critic Value Erasure",
    "Working together": "Lease Step Rule Feed",
    "Memory": "Context Compaction Snapshot Lesson Timeline Search",
    "Ledgers": "Cost ToolCall Savings Tracker Live",
    "Moving data": "Import",
    "Running it": "Store Settings Token Backup",
}
SCALARS = {
    FieldDescriptor.TYPE_BOOL: "bool",
    FieldDescriptor.TYPE_BYTES: "bytes",
    FieldDescriptor.TYPE_DOUBLE: "double",
    FieldDescriptor.TYPE_INT32: "int32",
    FieldDescriptor.TYPE_INT64: "int64",
    FieldDescriptor.TYPE_STRING: "string",
}


def render(schema: Schema) -> str:
    services = _by_group(schema)
    contents = "| For | Service | RPCs |\n| --- | --- | --- |\n"
    for group, service in services:
        contents += f"| {group} | {_link(service)} | {', '.join(map(_link, service.methods))} |\n"
    parts = [INTRODUCTION, contents]
    for _, service in services:
        parts.append(f"## {service.name}\n\n{schema.comment(service)}\n")
        parts += [_rpc(schema, rpc) for rpc in schema.rpcs(service)]
        parts += [
            f"{_heading(schema, rpc)}\nThe clients have no method for it.\n"
            for rpc in service.methods
            if rpc.name in WITHOUT_METHOD
        ]
    parts.append("## Messages\n")
    for message in sorted(schema.resources, key=lambda message: message.name):
        parts += [_heading(schema, message), _fields(schema, message)]
    parts.append("## Enums\n")
    for enum in sorted(schema.enums, key=lambda enum: enum.name):
        rows = [
            f"| `{short}` | `{value.name}` | {_cell(schema.enum_value_comment(value))} |\n"
            for short, value in zip(short_names(enum), enum.values[1:], strict=True)
        ]
        table = "| String | Constant | |\n| --- | --- | --- |\n" + "".join(rows)
        parts += [_heading(schema, enum), table]
    return "\n".join(part for part in parts if part)


def _by_group(schema: Schema) -> list[tuple[str, Any]]:
    left = {service.name.removesuffix("Service"): service for service in schema.services}
    grouped = [(group, left.pop(name)) for group, names in GROUPS.items() for name in names.split()]
    assert not left, f"put these services in GROUPS: {list(left)}"
    return grouped


def _heading(schema: Schema, descriptor: Any) -> str:
    return f"### {descriptor.name}\n\n{schema.comment(descriptor)}".rstrip() + "\n"


def _rpc(schema: Schema, rpc: Rpc) -> str:
    descriptor = rpc.descriptor
    positional, keywords = parameters(schema, rpc)
    names = [field.name for field in positional] + ["…"] * bool(keywords)
    if descriptor.name in HAND_WRITTEN:
        names = ["…"]
    returns = "a stream of " * descriptor.server_streaming + _link(descriptor.output_type)
    usage = (
        f"`{rpc.name}({', '.join(names)})` {'writes' if rpc.writes else 'reads'}, "
        f"and returns {returns}.\n"
    )
    parts = [_heading(schema, descriptor), usage, _fields(schema, descriptor.input_type)]
    return "\n".join(part for part in parts if part)


def _fields(schema: Schema, message: Any) -> str:
    rows = [
        f"| `{field.name}` | {_type(schema, field)} | {_cell(schema.comment(field))} |\n"
        for field in message.fields
    ]
    return "| Field | Type | |\n| --- | --- | --- |\n" + "".join(rows) if rows else ""


def _type(schema: Schema, field: Any) -> str:
    if is_map(field):
        return f"map of {_type(schema, field.message_type.fields_by_name['value'])}"
    named = field.message_type or field.enum_type
    if named is None:
        single = SCALARS[field.type]
    else:
        single = _link(named) if named.file.package == PACKAGE else named.name
    if is_repeated(field):
        return f"list of {single}"
    return "optional " * schema.is_declared_optional(field) + single


def _link(descriptor: Any) -> str:
    return f"[{descriptor.name}](#{descriptor.name.lower()})"


def _cell(comment: str) -> str:
    return " ".join(comment.split()).replace("|", "\\|")
