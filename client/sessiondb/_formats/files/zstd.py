"""A zstd file, read as the bytes that it stands for."""

import io
from typing import Any, BinaryIO

import zstandard

MARK = b"\x28\xb5\x2f\xfd"

# Small, because this much can unpack to 32 MiB.
_CHUNK_BYTES = 1024


class Unpacked(io.RawIOBase):
    """It ends early where the file is cut or corrupt, and `fault` then says so."""

    def __init__(self, packed: BinaryIO) -> None:
        self._packed = packed
        self.fault = ""
        self.seek(0)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if (offset, whence) != (0, io.SEEK_SET):
            raise io.UnsupportedOperation("a compressed file can only be rewound")
        self._packed.seek(0)
        self._frame: Any = None
        self._unused = b""
        self._ready = io.BytesIO()
        self._position = 0
        self.fault = ""
        return 0

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)) and self._unpack_more():
            pass
        self._position += count
        return count

    def _unpack_more(self) -> bool:
        if self.fault:
            return False
        chunk, self._unused = self._unused or self._packed.read(_CHUNK_BYTES), b""
        if not chunk:
            self.fault = "the zstd data ends too soon" if self._frame else ""
            return False
        self._frame = self._frame or zstandard.ZstdDecompressor().decompressobj()
        try:
            self._ready = io.BytesIO(self._frame.decompress(chunk))
        except zstandard.ZstdError:
            self.fault = "the zstd data is corrupt"
            return False
        if self._frame.eof:
            self._unused, self._frame = self._frame.unused_data, None
        return True
