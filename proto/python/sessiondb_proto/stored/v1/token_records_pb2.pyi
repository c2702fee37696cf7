from sessiondb_proto.v1 import tokens_pb2 as _tokens_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TokenRecord(_message.Message):
    __slots__ = ("token", "secret_sha256")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    SECRET_SHA256_FIELD_NUMBER: _ClassVar[int]
    token: _tokens_pb2.Token
    secret_sha256: bytes
    def __init__(self, token: _Optional[_Union[_tokens_pb2.Token, _Mapping]] = ..., secret_sha256: _Optional[bytes] = ...) -> None: ...
