from google.protobuf import descriptor_pb2 as _descriptor_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor

class Access(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACCESS_UNSPECIFIED: _ClassVar[Access]
    ACCESS_READ: _ClassVar[Access]
    ACCESS_WRITE: _ClassVar[Access]

class TokenRole(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOKEN_ROLE_UNSPECIFIED: _ClassVar[TokenRole]
    TOKEN_ROLE_MONITOR: _ClassVar[TokenRole]
    TOKEN_ROLE_READ: _ClassVar[TokenRole]
    TOKEN_ROLE_WRITE: _ClassVar[TokenRole]
    TOKEN_ROLE_ADMIN: _ClassVar[TokenRole]
ACCESS_UNSPECIFIED: Access
ACCESS_READ: Access
ACCESS_WRITE: Access
TOKEN_ROLE_UNSPECIFIED: TokenRole
TOKEN_ROLE_MONITOR: TokenRole
TOKEN_ROLE_READ: TokenRole
TOKEN_ROLE_WRITE: TokenRole
TOKEN_ROLE_ADMIN: TokenRole
ACCESS_FIELD_NUMBER: _ClassVar[int]
access: _descriptor.FieldDescriptor
LENGTHY_FIELD_NUMBER: _ClassVar[int]
lengthy: _descriptor.FieldDescriptor
NEEDS_FIELD_NUMBER: _ClassVar[int]
needs: _descriptor.FieldDescriptor
STORE_WIDE_FIELD_NUMBER: _ClassVar[int]
store_wide: _descriptor.FieldDescriptor
POSITIONAL_FIELD_NUMBER: _ClassVar[int]
positional: _descriptor.FieldDescriptor
JSON_TEXT_FIELD_NUMBER: _ClassVar[int]
json_text: _descriptor.FieldDescriptor
FORGIVING_FIELD_NUMBER: _ClassVar[int]
forgiving: _descriptor.FieldDescriptor
