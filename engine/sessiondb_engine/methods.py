"""The RPCs, as the schema describes them. Clients and the server both work from this list."""

import re
from dataclasses import dataclass
from typing import Any

from google.protobuf import message_factory
from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import DecodeError, Message

from sessiondb_proto.v1 import SERVICES, options_pb2
from sessiondb_proto.v1.store_pb2 import BatchRequest

from .errors import InvalidArgument, quote
from .unknown_fields import require_known_fields

NAMESPACE_METADATA = "sessiondb-namespace"
ERROR_METADATA = "sessiondb-error-bin"
TOKEN_METADATA = "authorization"
DEFAULT_NAMESPACE = "default"


@dataclass(frozen=True, slots=True, eq=False)
class Method:
    service: str
    name: str
    request_type: type[Message]
    response_type: type[Message]
    writes: bool
    lengthy: bool
    streams: bool
    can_wait: bool
    # The least TokenRole that may call it.
    needs: int
    store_wide: bool

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"

    def parse_request(self, body: bytes) -> Message:
        try:
            request = self.request_type.FromString(body)
        except DecodeError:
            raise InvalidArgument(
                "MALFORMED_REQUEST",
                f"The bytes are not a {self.request_type.__name__}. Check how they were encoded.",
            ) from None
        if self.writes:
            require_known_fields(request, body)
        return request

    def wait_seconds(self, request: Any) -> float:
        """How long the request asks to wait for something to arrive."""
        return float(request.wait_seconds) if self.can_wait else 0.0

    def reaches_every_namespace(self, request: Any) -> bool:
        return self.store_wide or getattr(request, "all_namespaces", False)


_ROLE_FOR_ACCESS = {
    options_pb2.ACCESS_UNSPECIFIED: options_pb2.TOKEN_ROLE_ADMIN,
    options_pb2.ACCESS_READ: options_pb2.TOKEN_ROLE_READ,
    options_pb2.ACCESS_WRITE: options_pb2.TOKEN_ROLE_WRITE,
}


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def _describe(rpc: Any) -> Method:
    options = rpc.GetOptions().Extensions
    return Method(
        service=rpc.containing_service.full_name,
        name=rpc.name,
        request_type=message_factory.GetMessageClass(rpc.input_type),
        response_type=message_factory.GetMessageClass(rpc.output_type),
        writes=options[options_pb2.access] == options_pb2.ACCESS_WRITE,
        lengthy=options[options_pb2.lengthy],
        streams=rpc.server_streaming,
        can_wait="wait_seconds" in rpc.input_type.fields_by_name,
        needs=options[options_pb2.needs] or _ROLE_FOR_ACCESS[options[options_pb2.access]],
        store_wide=options[options_pb2.store_wide],
    )


METHODS = tuple(_describe(rpc) for service in SERVICES for rpc in service.methods)
# Each RPC has a request type of its own, so a request alone says what to run.
BY_REQUEST_TYPE = {method.request_type: method for method in METHODS}
BY_REQUEST_NAME = {method.request_type.DESCRIPTOR.full_name: method for method in METHODS}
BY_SNAKE_NAME = {snake_case(method.name): method for method in METHODS}


def unpack_request(packed: Packed) -> Message:
    name = packed.type_url.rpartition("/")[2]
    if name not in BY_REQUEST_NAME:
        raise InvalidArgument(
            "UNKNOWN_REQUEST", f"{quote(name)} is not the request of any RPC. Check the type URL."
        )
    return BY_REQUEST_NAME[name].parse_request(packed.value)


def only_reads(batch: BatchRequest) -> bool:
    methods = (BY_REQUEST_NAME.get(packed.TypeName()) for packed in batch.requests)
    return all(method and not method.writes for method in methods)
