"""The typed methods of the sync client, the async client and the batch builder."""

import textwrap
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from .messages import HEADER
from .schema import Rpc, Schema, is_map, is_repeated, module_name, short_names

# Filled in from the arguments that were passed, by `under`, and by the methods that parse items.
_IMPLIED = {"update_mask", "fence", "mark_bytes"}
# These methods are written by hand, as they return objects with a life of their own.
HAND_WRITTEN = {"Batch", "Watch", "WatchLiveStates"}
NEVER_MASKED = {"expected_revision", "request_id"}
_BUILD_REQUEST = """\
Returns the system prompt and the conversation as a dict, for a provider's SDK, within max_tokens.
It is `build_context` with a format, which the dict has as its `context`."""
SCALARS = {
    FieldDescriptor.TYPE_BOOL: "bool",
    FieldDescriptor.TYPE_BYTES: "bytes | str",
    FieldDescriptor.TYPE_DOUBLE: "float",
    FieldDescriptor.TYPE_INT32: "int",
    FieldDescriptor.TYPE_INT64: "int",
    FieldDescriptor.TYPE_STRING: "str",
}


@dataclass(frozen=True)
class Flavour:
    module: str
    class_name: str
    helper_import: str
    result: str = "{}"
    listing: str | None = None
    awaits: bool = False


FLAVOURS = (
    Flavour("operations", "Operations", "from .._listing import Listing", listing="Listing"),
    Flavour(
        "async_operations",
        "AsyncOperations",
        "from .._listing import AsyncListing",
        listing="AsyncListing",
        awaits=True,
    ),
    Flavour(
        "batch_operations",
        "BatchOperations",
        "from .._deferred import Deferred",
        result="Deferred[{}]",
    ),
)


def parameters(schema: Schema, rpc: Rpc) -> tuple[list[Any], list[Any]]:
    """The request's fields as (positional, keyword-only) parameters."""
    fields = [field for field in rpc.descriptor.input_type.fields if field.name not in _IMPLIED]
    positional = [field for field in fields if schema.option(field, "positional")]
    return positional, [field for field in fields if field not in positional]


def render(schema: Schema, flavour: Flavour) -> str:
    rpcs = [
        rpc
        for service in schema.services
        for rpc in schema.rpcs(service)
        if rpc.descriptor.name not in HAND_WRITTEN and (flavour.listing or not rpc.lengthy)
    ]
    modules = sorted({module_name(rpc.descriptor.input_type) for rpc in rpcs})
    preamble = f"""\
{HEADER}from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, TypeVar

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_proto.v1 import {", ".join(modules)}

from .. import types
from sessiondb_common.requests import UNCHANGED, build_request, build_update
from .._model_request import ModelRequest
{flavour.helper_import}

R = TypeVar("R", bound=Message)


class {flavour.class_name}(ABC):
    @abstractmethod
    {"async " * flavour.awaits}def _call(self, request: Message, response_type: type[R]) -> \
{flavour.result.format("R")}: ...
"""
    methods = [_method(schema, rpc, flavour) for rpc in rpcs]
    (build_context,) = (rpc for rpc in rpcs if rpc.name == "build_context")
    methods.append(_method(schema, build_context, flavour, is_model_request=True))
    return "\n".join([preamble, *(textwrap.indent(method, "    ") for method in methods)])


def _method(schema: Schema, rpc: Rpc, flavour: Flavour, *, is_model_request: bool = False) -> str:
    """`is_model_request` makes `build_request` of BuildContext."""
    request = rpc.descriptor.input_type
    is_update = "update_mask" in request.fields_by_name
    positional, keywords = parameters(schema, rpc)
    if is_model_request:
        positional.insert(1, keywords.pop(keywords.index(request.fields_by_name["format"])))

    signature = ["self"]
    for field in positional:
        nullable = " | None" * schema.is_declared_optional(field)
        signature.append(f"{field.name}: {_annotation(schema, field)}{nullable}")
    signature += ["*"] * bool(keywords)
    for field in keywords:
        default = "UNCHANGED" if is_update and field.name not in NEVER_MASKED else "None"
        signature.append(f"{field.name}: {_annotation(schema, field)} | None = {default}")

    response = f"types.{rpc.descriptor.output_type.name}"
    keyword = "async def" if flavour.awaits else "def"
    result = flavour.result.format("ModelRequest" if is_model_request else response)
    call = f"{'await ' * flavour.awaits}self._call(request, {response})"
    parses_items = is_model_request
    if flavour.listing and (listed := rpc.listed_field):
        parses_items = schema.option(listed, "json_text")
        item = "dict[str, Any]" if parses_items else f"types.{listed.message_type.name}"
        keyword, result = "def", f"{flavour.listing}[{item}, {response}]"
        call = f"{flavour.listing}(self._call, request, {response})"
    elif is_model_request:
        call = f"ModelRequest({call})" if flavour.listing else f"{call}._then(ModelRequest)"

    summary = _BUILD_REQUEST if is_model_request else schema.comment(rpc.descriptor)
    return "\n".join(
        [
            f"{keyword} {'build_request' if is_model_request else rpc.name}(",
            *(f"    {parameter}," for parameter in signature),
            f") -> {result}:",
            textwrap.indent(_docstring(schema, summary, positional + keywords), "    "),
            f"    request = {'build_update' if is_update else 'build_request'}(",
            f"        {module_name(request)}.{request.name},",
            *(f"        {field.name}={field.name}," for field in positional + keywords),
            *["        mark_bytes=True,"] * parses_items,
            "    )",
            f"    return {call}",
            "",
        ]
    )


def _docstring(schema: Schema, summary: str, fields: list[Any]) -> str:
    lines = [summary]
    described = [field for field in fields if schema.comment(field)]
    if described:
        lines += ["", "Args:"]
    for field in described:
        entry = f"{field.name}: {' '.join(schema.comment(field).split())}"
        lines += textwrap.wrap(entry, 92, initial_indent=" " * 4, subsequent_indent=" " * 8)
    return '"""' + "\n".join(lines).replace("\\", "\\\\") + '\n"""'


def _annotation(schema: Schema, field: Any) -> str:
    if is_map(field):
        return "Mapping[str, str]"
    if field.enum_type is not None:
        names = ", ".join(f'"{name}"' for name in short_names(field.enum_type))
        single = f"Literal[{names}] | int"
    elif field.message_type is None:
        single = "Any" if schema.option(field, "json_text") else SCALARS[field.type]
    elif field.message_type.name == "Timestamp":
        single = "datetime | Timestamp | str"
    else:
        single = f"types.{field.message_type.name} | Mapping[str, Any]"
    return f"Iterable[{single}]" if is_repeated(field) else single
