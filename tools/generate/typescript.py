"""The TypeScript client's messages, its methods, and the builders of a batch's steps."""

from pathlib import Path
from typing import Any

from .plugins import run_plugin, run_tool
from .schema import Rpc, Schema

FOLDER = "client/typescript"
HAND_WRITTEN = {"Batch", "Watch"}
HEADER = "// Generated from the proto files by `make generate`. DO NOT EDIT.\n"
PREAMBLE = """\
import type { MessageInitShape as Init } from "@bufbuild/protobuf";
import { Step } from "../batch.js";
import { Listing } from "../listing.js";
import type { CallOptions, Transport } from "../transport.js";
import { Stream } from "../watch.js";
import * as pb from "./types.js";

export class Operations {
  protected constructor(protected readonly transport: Transport) {}
"""


def render(schema: Schema, root: Path) -> dict[str, str]:
    options = ["target=ts", "import_extension=js"]
    files = run_plugin(schema, root, _install_plugin(root / FOLDER), options)
    exports = [f'export * from "./{name.removesuffix(".ts")}.js";\n' for name in sorted(files)]
    files["types.ts"] = "".join([HEADER, "\n", *exports])

    rpcs = schema.all_rpcs()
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


def _method(schema: Schema, rpc: Rpc) -> str:
    response = f"pb.{rpc.descriptor.output_type.name}"
    if rpc.streams:
        result = f"Promise<Stream<{response}>>"
        body = f"Stream.open(this.transport, {_path(schema.read_behind(rpc))}, request, options)"
    elif listed := rpc.listed_field:
        result = f'Listing<{response}["{listed.camelcase_name}"][number], {response}>'
        items = f"(page) => page.{listed.camelcase_name}"
        body = f"new Listing(this.transport, {_path(rpc)}, request, options, {items})"
    else:
        result = f"Promise<{response}>"
        body = f"this.transport.call({_path(rpc)}, request, options)"
    parameters = f"{_request(schema, rpc)}, options: CallOptions = {{}}"
    return _member(schema, rpc, f"({parameters}): {result}", body) + "\n"


def _step(schema: Schema, rpc: Rpc) -> str:
    signature = f"({_request(schema, rpc)}): Step<pb.{rpc.descriptor.output_type.name}>"
    return _member(schema, rpc, signature, f"new Step({_path(rpc)}, request)") + ","


def _member(schema: Schema, rpc: Rpc, signature: str, body: str) -> str:
    comment = schema.comment(rpc.descriptor).replace("*/", "*\\/")
    lines = ["/**", *(f" * {line}".rstrip() for line in comment.split("\n")), " */"]
    lines += [f"{_local_name(rpc.descriptor)}{signature} {{", f"  return {body};", "}"]
    return "\n".join(f"  {line}" for line in lines)


def _request(schema: Schema, rpc: Rpc) -> str:
    message = rpc.descriptor.input_type
    is_required = any(schema.option(field, "positional") for field in message.fields)
    return f"request: Init<typeof pb.{message.name}Schema>" + ("" if is_required else " = {}")


def _path(rpc: Rpc) -> str:
    return f"pb.{rpc.descriptor.containing_service.name}.method.{_local_name(rpc.descriptor)}"


def _local_name(method: Any) -> str:
    return f"{method.name[0].lower()}{method.name[1:]}"
