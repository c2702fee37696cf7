"""The Go client's messages, and the methods of its Client and Batch."""

from pathlib import Path
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from .plugins import run_plugin, run_tool
from .schema import Rpc, Schema

FOLDER = "client/go"
HAND_WRITTEN = {"Batch", "Watch"}
SCALARS = {
    FieldDescriptor.TYPE_BOOL: "bool",
    FieldDescriptor.TYPE_BYTES: "[]byte",
    FieldDescriptor.TYPE_DOUBLE: "float64",
    FieldDescriptor.TYPE_INT32: "int32",
    FieldDescriptor.TYPE_INT64: "int64",
    FieldDescriptor.TYPE_STRING: "string",
}
PREAMBLE = """\
// Code generated from the proto files by `make generate`. DO NOT EDIT.

package sessiondb

import (
\t"context"

\t"{package}"
)
"""


def render(schema: Schema, root: Path) -> dict[str, str]:
    module = run_tool(["go", "list", "-m"], root / FOLDER).strip()
    # go.mod pins the plug-in. This builds it and prints where it is.
    plugin = Path(run_tool(["go", "tool", "-n", "protoc-gen-go"], root / FOLDER).strip())
    options = [f"module={module}", *(f"M{file.name}={module}/pb" for file in schema.files)]
    files = run_plugin(schema, root, plugin, options)

    rpcs = schema.all_rpcs()
    parts = [PREAMBLE.format(package=f"{module}/pb")]
    parts += [_description(rpc) for rpc in rpcs if not rpc.streams]
    parts += [_method(schema, rpc) for rpc in rpcs if rpc.descriptor.name not in HAND_WRITTEN]
    parts += [_batch_method(rpc) for rpc in rpcs if rpc.fits_a_batch]
    files["operations.gen.go"] = "\n".join(parts)
    return {f"{FOLDER}/{name}": text for name, text in files.items()}


def _description(rpc: Rpc) -> str:
    name = rpc.descriptor.name
    fields = [f'service: "{rpc.descriptor.containing_service.full_name}"', f'name: "{name}"']
    fields += ["writes: true"] * rpc.writes + ["lengthy: true"] * rpc.lengthy
    return f"var rpc{name} = rpc{{{', '.join(fields)}}}\n"


def _method(schema: Schema, rpc: Rpc) -> str:
    name = rpc.descriptor.name
    response = _pointer(rpc.descriptor.output_type)
    if rpc.streams:
        read = schema.read_behind(rpc).descriptor
        result = f"(*Stream[{response}], error)"
        body = (
            f"follow[{response}](ctx, c, rpc{read.name}, request, &pb.{read.input_type.name}{{}})"
        )
    elif listed := rpc.listed_field:
        result = f"Listing[{_item_type(listed)}, {response}]"
        getter = "Get" + listed.name.title().replace("_", "")
        body = f"list(ctx, c, rpc{name}, request, ({response}).{getter})"
    else:
        result = f"({response}, error)"
        body = f"call[{response}](ctx, c, rpc{name}, request)"
    comment = schema.comment(rpc.descriptor)
    lines = [
        f"// {line}".rstrip() for line in f"{name} {comment[0].lower()}{comment[1:]}".split("\n")
    ]
    parameters = f"ctx context.Context, request {_pointer(rpc.descriptor.input_type)}"
    lines += [f"func (c *Client) {name}({parameters}) {result} {{", f"\treturn {body}", "}", ""]
    return "\n".join(lines)


def _batch_method(rpc: Rpc) -> str:
    name = rpc.descriptor.name
    request, response = _pointer(rpc.descriptor.input_type), _pointer(rpc.descriptor.output_type)
    return (
        f"// {name} adds [Client.{name}] to the batch.\n"
        f"func (b *Batch) {name}(request {request}) Deferred[{response}] {{\n"
        f"\treturn add[{response}](b, request)\n"
        "}\n"
    )


def _pointer(message: Any) -> str:
    return f"*pb.{message.name}"


def _item_type(field: Any) -> str:
    if field.enum_type is not None:
        return f"pb.{field.enum_type.name}"
    return _pointer(field.message_type) if field.message_type else SCALARS[field.type]
