"""The tuple codec. Packed tuples sort as the tuples do, and packing two halves joins them."""

KeyPart = str | int

_TEXT = 0x02
# An integer's tag is this plus its length in bytes, or minus that if it is negative.
_ZERO = 0x14
# No part starts with this byte, so it follows every tuple that extends a prefix.
_PAST_ALL_PARTS = b"\xfe"
_SMALL = [bytes([_ZERO]), *(bytes([_ZERO + 1, number]) for number in range(1, 256))]


def pack(*parts: KeyPart) -> bytes:
    packed = b""
    for part in parts:
        if isinstance(part, str):
            # NUL ends the text, so one inside it is escaped.
            packed += b"\x02" + part.encode().replace(b"\x00", b"\x00\xff") + b"\x00"
        elif 0 <= part < len(_SMALL):
            packed += _SMALL[part]
        elif part >= 0:
            size = (part.bit_length() + 7) >> 3
            packed += ((_ZERO + size) << (size << 3) | part).to_bytes(size + 1)
        else:
            size = (part.bit_length() + 7) >> 3
            packed += (((_ZERO - size + 1) << (size << 3)) + part - 1).to_bytes(size + 1)
    return packed


def unpack(key: bytes) -> tuple[KeyPart, ...]:
    """Raises ValueError for bytes that `pack` did not make."""
    parts: list[KeyPart] = []
    position = 0
    while position < len(key):
        tag, start = key[position], position + 1
        if tag == _TEXT:
            end = key.index(0, start)
            while key[end + 1 : end + 2] == b"\xff":
                end = key.index(0, end + 2)
            parts.append(key[start:end].replace(b"\x00\xff", b"\x00").decode())
            position = end + 1
            continue
        size = abs(tag - _ZERO)
        position = start + size
        if size > 16 or position > len(key):
            raise ValueError(f"no key part starts at byte {start - 1}")
        number = int.from_bytes(key[start:position])
        parts.append(number if tag >= _ZERO else number + 1 - (1 << (size << 3)))
    return tuple(parts)


def first_part(key: bytes) -> KeyPart:
    """Whatever follows it is not looked at."""
    if key[:1] != bytes([_TEXT]):
        return unpack(key[: 1 + abs(key[0] - _ZERO)])[0]
    end = key.index(0)
    while key[end + 1 : end + 2] == b"\xff":
        end = key.index(0, end + 2)
    return unpack(key[: end + 1])[0]


def read_number(key: bytes, position: int) -> int:
    """The integer, 0 or more, that is packed at a byte position. Quicker than `unpack`."""
    return int.from_bytes(key[position + 1 : position + 1 + key[position] - _ZERO])


def unpack_numbers(key: bytes) -> list[int]:
    """The parts of a key that holds only integers."""
    return [int(part) for part in unpack(key)]


def end_of(prefix: bytes) -> bytes:
    """The first key past a packed tuple and every tuple that extends it."""
    return prefix + _PAST_ALL_PARTS


def just_after(key: bytes) -> bytes:
    """The first key past this one."""
    return key + b"\x00"


def text_range(prefix: bytes, text: str) -> tuple[bytes, bytes]:
    """The keys under a prefix whose next part starts with some text."""
    unterminated = prefix + pack(text)[:-1]
    return unterminated, unterminated + _PAST_ALL_PARTS  # UTF-8 never holds that byte.
