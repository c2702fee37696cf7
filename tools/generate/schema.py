"""The public schema with its comments, in the shape that the renderers need."""

import re
import sys
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FieldDescriptor

PACKAGE = "sessiondb.v1"
# It carries the operations and is not one itself, so it gets message classes and no methods.
TRANSPORT_FILE = "sessiondb/v1/multiplex.proto"
# The command line calls these. The clients have no method for them.
WITHOUT_METHOD = {"Backup"}

# These mean the same in every request, so the protos do not repeat their comments.
SHARED_COMMENTS = {
    "fence": "The ids of leases. The write commits only if none of them has been lost.",
    "request_id": "Repeating it within an hour returns the first response and writes nothing.",
    "page_size": "The most items that one page holds, up to 1,000.",
    "page_token": "The next_page_token of the page before.",
    "next_page_token": "Empty on the last page.",
}


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def is_repeated(field: Any) -> bool:
    return bool(field.label == FieldDescriptor.LABEL_REPEATED)


def is_map(field: Any) -> bool:
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def short_names(enum: Any) -> list[str]:
    """The strings that stand for an enum's values, without the unspecified one."""
    prefix_length = len(snake_case(enum.name)) + 1
    return [value.name[prefix_length:].lower() for value in enum.values if value.number]


def module_name(descriptor: Any) -> str:
    return f"{PurePosixPath(descriptor.file.name).stem}_pb2"


@dataclass(frozen=True)
class Rpc:
    descriptor: Any
    writes: bool
    lengthy: bool

    @property
    def name(self) -> str:
        return snake_case(self.descriptor.name)

    @property
    def listed_field(self) -> Any:
        """The field that a paged RPC lists, or None."""
        response = self.descriptor.output_type
        return response.fields[0] if "next_page_token" in response.fields_by_name else None

    @property
    def streams(self) -> bool:
        return bool(self.descriptor.server_streaming)

    @property
    def fits_a_batch(self) -> bool:
        return not (self.streams or self.lengthy or self.descriptor.name == "Batch")


class Schema:
    def __init__(self, descriptors: descriptor_pb2.FileDescriptorSet) -> None:
        self._pool: Any = descriptor_pool.DescriptorPool()
        self._comments: dict[str, str] = {}
        self._declared_optional: set[str] = set()
        self.files: list[Any] = []
        for file in descriptors.file:
            self._pool.Add(file)
            if file.package == PACKAGE:
                self.files.append(self._pool.FindFileByName(file.name))
                self._read_source(file)
        self.files.sort(key=lambda file: file.name)
        api_files = [file for file in self.files if file.name != TRANSPORT_FILE]
        self.services = [each for file in api_files for each in file.services_by_name.values()]
        self.enums = [
            enum
            for file in self.files
            for enum in file.enum_types_by_name.values()
            if enum.name != "Access"
        ]
        requests = {rpc.input_type for service in self.services for rpc in service.methods}
        self.resources = [
            message
            for file in api_files
            for message in file.message_types_by_name.values()
            if message not in requests
        ]

    def rpcs(self, service: Any) -> list[Rpc]:
        """Those that the clients have a method for."""
        write = self._pool.FindEnumTypeByName(f"{PACKAGE}.Access").values_by_name["ACCESS_WRITE"]
        return [
            Rpc(rpc, self.option(rpc, "access") == write.number, self.option(rpc, "lengthy"))
            for rpc in service.methods
            if rpc.name not in WITHOUT_METHOD
        ]

    def all_rpcs(self) -> list[Rpc]:
        return [rpc for service in self.services for rpc in self.rpcs(service)]

    def read_behind(self, stream: Rpc) -> Rpc:
        """The waiting read that a stream repeats. Clients call it, so that they can resume."""
        for rpc in self.rpcs(stream.descriptor.containing_service):
            waits = "wait_seconds" in rpc.descriptor.input_type.fields_by_name
            if waits and rpc.descriptor.output_type is stream.descriptor.output_type:
                return rpc
        sys.exit(f"{stream.descriptor.name} needs a read with wait_seconds and the same response.")

    def comment(self, descriptor: Any) -> str:
        return self._comments.get(descriptor.full_name) or SHARED_COMMENTS.get(descriptor.name, "")

    def enum_value_comment(self, value: Any) -> str:
        return self._comments.get(f"{PACKAGE}.{value.type.name}.{value.name}", "")

    def is_declared_optional(self, field: Any) -> bool:
        return field.full_name in self._declared_optional

    def option(self, descriptor: Any, name: str) -> Any:
        extension = self._pool.FindExtensionByName(f"{PACKAGE}.{name}")
        # Parsed again with our own pool, as the default one does not know the extensions.
        options: Any = message_factory.GetMessageClass(extension.containing_type)()
        options.ParseFromString(descriptor.GetOptions().SerializeToString())
        return options.Extensions[extension]

    def _read_source(self, file: descriptor_pb2.FileDescriptorProto) -> None:
        comments = {
            tuple(location.path): "\n".join(
                line.strip() for line in location.leading_comments.strip().splitlines()
            )
            for location in file.source_code_info.location
        }
        groups: list[tuple[int, Any, str]] = [
            (file.MESSAGE_TYPE_FIELD_NUMBER, file.message_type, "field"),
            (file.ENUM_TYPE_FIELD_NUMBER, file.enum_type, "value"),
            (file.SERVICE_FIELD_NUMBER, file.service, "method"),
        ]
        for group_number, parents, member_field in groups:
            for index, parent in enumerate(parents):
                self._comments[f"{PACKAGE}.{parent.name}"] = comments[group_number, index]
                member_number = parent.DESCRIPTOR.fields_by_name[member_field].number
                for position, member in enumerate(getattr(parent, member_field)):
                    name = f"{PACKAGE}.{parent.name}.{member.name}"
                    self._comments[name] = comments[group_number, index, member_number, position]
                    if getattr(member, "proto3_optional", False):
                        self._declared_optional.add(name)
