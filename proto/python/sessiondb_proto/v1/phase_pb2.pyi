from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor

class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PHASE_UNSPECIFIED: _ClassVar[Phase]
    PHASE_LOCALIZE: _ClassVar[Phase]
    PHASE_REPAIR: _ClassVar[Phase]
    PHASE_VALIDATE: _ClassVar[Phase]
    PHASE_REVIEW: _ClassVar[Phase]
    PHASE_PLANNING: _ClassVar[Phase]
PHASE_UNSPECIFIED: Phase
PHASE_LOCALIZE: Phase
PHASE_REPAIR: Phase
PHASE_VALIDATE: Phase
PHASE_REVIEW: Phase
PHASE_PLANNING: Phase
