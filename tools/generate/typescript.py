"""The TypeScript client's messages, input types and methods, and the builders of steps."""

import re
from pathlib import Path
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from .plugins import run_plugin, run_tool
from .schema import TRANSPORT_FILE, Rpc, Schema, is_map, is_repeated

FOLDER = "client/typescript"
HAND_WRITTEN = {"Batch", "Watch"}
HEADER = "// Generated from the proto files by `make generate`. DO NOT EDIT.\n"
PREAMBLE = """\
import { Step } from "../batch.js";
import { parseMarked } from "../json.js";
import { Listing } from "../listing.js";
import type { CallOptions } from "../options.js";
import type { Transport } from "../transport.js";
import { Stream } from "../watch.js";
import type * as inputs from "./inputs.js";
import * as pb from "./types.js";

export class Operations {
  protected constructor(protected readonly transport: Transport) {}
"""
INPUTS_PREAMBLE = """\
import type { UnknownField } from "@bufbuild/protobuf";
import type { EnumInput } from "../inputs.js";
import type * as pb from "./types.js";
"""
SCALARS = {
    FieldDescriptor.TYPE_BOOL: "boolean",
    FieldDescriptor.TYPE_BYTES: "Uint8Array",
    FieldDescriptor.TYPE_DOUBLE: "number",
    FieldDescriptor.TYPE_INT32: "number | bigint",
    FieldDescriptor.TYPE_INT64: "number | bigint",
    FieldDescriptor.TYPE_STRING: "string",
}


def render(schema: Schema, root: Path) -> dict[str, str]:
    options = ["target=ts", "import_extension=js"]
    files = run_plugin(schema, root, _install_plugin(root / FOLDER), options)
    modules = {name.removesuffix("_pb.ts") for name in files}
    modules.remove(TRANSPORT_FILE.removesuffix(".proto"))
    exports = [f'export * from "./{name}_pb.js";\n' for name in sorted(modules)]
    files["types.ts"] = "".join([HEADER, "\n", *exports])

    rpcs = schema.all_rpcs()
    inputs = [_input(schema, message) for message in _messages_within(rpcs)]
    files["inputs.ts"] = "\n".join([HEADER, INPUTS_PREAMBLE, *inputs])

    parts = [HEADER, PREAMBLE]
    parts += [_method(schema, rpc) for rpc in rpcs if rpc.descriptor.name not in HAND_WRITTEN]
    parts += ["}\n", "/** Builds the steps of a batch. Nothing is sent until `Client.batch`. */"]
    parts += ["export const step = {", *(_step(schema, rpc) for rpc in rpcs if rpc.fits_a_batch)]
    files["operations.ts"] = "\n".join([*parts, "};\n"])
    return {f"{FOLDER}/src/gen/{name}": text for name, text in files.items()}


def _install_plugin(folder: Path) -> Path:
    """package-lock.json pins it."""
    installed = folder / "node_modules/.package-lock.json"
    locked_at = (folder / "package-lock.json").stat().st_mtime
    if not installed.exists() or installed.stat().st_mtime < locked_at:
        run_tool(["npm", "ci"], folder)
    return folder / "node_modules/.bin/protoc-gen-es"


def _messages_within(rpcs: list[Rpc]) -> list[Any]:
    """The requests, and every message that one of them can hold."""
    found = [rpc.descriptor.input_type for rpc in rpcs]
    for message in found:
        inner = (field.message_type for field in message.fields if not is_map(field))
        found += {each for each in inner if each and each not in found}
    return sorted(set(found), key=lambda message: message.name)


def _input(schema: Schema, message: Any) -> str:
    """What may be given for a message. The message itself is one such thing."""
    lines = [f'$typeName?: "{message.full_name}";', "$unknown?: UnknownField[] | undefined;"]
    for field in message.fields:
        lines += _comment(schema, field)
        lines.append(f"{field.camelcase_name}?: {_field_type(schema, field)} | undefined;")
    for oneof in message.oneofs:
        if not schema.is_declared_optional(oneof.fields[0]):
            cases = [
                f'{{ case: "{field.camelcase_name}"; value: {_value_type(schema, field)} }}'
                for field in oneof.fields
            ]
            cases += ["{ case: undefined; value?: undefined }", "undefined"]
            name = re.sub("_(.)", lambda match: match[1].upper(), oneof.name)
            lines.append(f"{name}?: {' | '.join(cases)};")
    body = "".join(f"  {line}\n" for line in lines)
    return f"export type {message.name}Input = {{\n{body}}};\n"


def _field_type(schema: Schema, field: Any) -> str:
    if is_map(field):
        value = _value_type(schema, field.message_type.fields_by_name["value"])
        return f"{{ [key: string]: {value} }}"
    single = _value_type(schema, field)
    # Not readonly, as programs take these types from the methods to build requests in.
    return f"Array<{single}>" if is_repeated(field) else single


def _value_type(schema: Schema, field: Any) -> str:
    if field.enum_type:
        return f"EnumInput<typeof pb.{field.enum_type.name}>"
    if field.message_type:
        name = field.message_type.name
        return "Date | string | TimestampInput" if name == "Timestamp" else f"{name}Input"
    if schema.option(field, "json_text"):
        return "string | object" if is_repeated(field) else "unknown"
    return SCALARS[field.type]


def _method(schema: Schema, rpc: Rpc) -> str:
    response = f"pb.{rpc.descriptor.output_type.name}"
    listed, generics = rpc.listed_field, ""
    if rpc.streams:
        result = f"Promise<Stream<{response}>>"
        body = f"Stream.open(this.transport, {_path(schema.read_behind(rpc))}, request, options)"
    elif listed and schema.option(listed, "json_text"):
        generics, result = "<Item = any>", f"Listing<Item, {response}>"
        items = f"(page) => page.{listed.camelcase_name}.map(parseMarked)"
        marked = "{ ...request, markBytes: request?.markBytes ?? true }"
        body = f"new Listing(this.transport, {_path(rpc)}, {marked}, options, {items})"
    elif listed:
        result = f'Listing<{response}["{listed.camelcase_name}"][number], {response}>'
        items = f"(page) => page.{listed.camelcase_name}"
        body = f"new Listing(this.transport, {_path(rpc)}, request, options, {items})"
    else:
        result = f"Promise<{response}>"
        body = f"this.transport.call({_path(rpc)}, request, options)"
    parameters = f"{_request(schema, rpc)}, options: CallOptions = {{}}"
    return _member(schema, rpc, f"{generics}({parameters}): {result}", body) + "\n"


def _step(schema: Schema, rpc: Rpc) -> str:
    signature = f"({_request(schema, rpc)}): Step<pb.{rpc.descriptor.output_type.name}>"
    body = f"new Step({_path(rpc)}, request, arguments[1])"
    return _member(schema, rpc, signature, body) + ","


def _member(schema: Schema, rpc: Rpc, signature: str, body: str) -> str:
    lines = _comment(schema, rpc.descriptor)
    lines += [f"{_local_name(rpc.descriptor)}{signature} {{", f"  return {body};", "}"]
    return "\n".join(f"  {line}" for line in lines)


def _comment(schema: Schema, descriptor: Any) -> list[str]:
    lines = schema.comment(descriptor).replace("*/", "*\\/").splitlines()
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"] if lines else []


def _request(schema: Schema, rpc: Rpc) -> str:
    message = rpc.descriptor.input_type
    is_required = any(schema.option(field, "positional") for field in message.fields)
    return f"request: inputs.{message.name}Input" + ("" if is_required else " = {}")


def _path(rpc: Rpc) -> str:
    return f"pb.{rpc.descriptor.containing_service.name}.method.{_local_name(rpc.descriptor)}"


def _local_name(method: Any) -> str:
    return f"{method.name[0].lower()}{method.name[1:]}"
