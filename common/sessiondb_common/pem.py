"""Reads certificates and keys. gRPC takes bad ones without a word, and then fails to connect."""

import codecs
import os
import ssl
from pathlib import Path
from typing import NoReturn

from sessiondb_engine.errors import InvalidArgument, quote

File = str | os.PathLike[str]


def read_authorities(file: File) -> bytes:
    pem = _read(file, "CERTIFICATE")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(_path(file))
    except ssl.SSLError:
        raise _unusable(file, "holds a damaged certificate. Copy it again.") from None
    return pem


def read_identity(cert_file: File, key_file: File | None) -> tuple[bytes, bytes]:
    """The key and the chain of certificates. With no `key_file`, one file has both."""
    key_path = key_file or cert_file
    chain, key = _read(cert_file, "CERTIFICATE"), _read(key_path, "PRIVATE KEY")

    def refuse_password() -> NoReturn:
        raise _unusable(key_path, "is encrypted. Decrypt it with `openssl pkey`.")

    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
            _path(cert_file), _path(key_path), refuse_password
        )
    except ssl.SSLError:
        problem = f"is not the key of {_name(cert_file)}, or one is damaged. Give a matching pair."
        raise _unusable(key_path, problem) from None
    return key, chain


def _read(file: File, label: str) -> bytes:
    if not isinstance(file, str | os.PathLike) or "-----BEGIN" in str(file):
        raise InvalidArgument("INVALID_PEM", "Give the path of a PEM file, not what it holds.")
    try:
        pem = _path(file).read_bytes()
    except OSError as error:
        raise _unusable(file, f"cannot be read: {error.strerror}. Check the path.") from None
    if pem.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise _unusable(file, "is in UTF-16. Save it as UTF-8.")
    if f"{label}-----".encode() not in pem:
        raise _unusable(file, f"holds no {label.lower()} in PEM form. Give a file that does.")
    return pem.removeprefix(codecs.BOM_UTF8)


def _path(file: File) -> Path:
    return Path(file).expanduser()


def _name(file: File) -> str:
    return quote(os.fspath(file)[-70:])


def _unusable(file: File, problem: str) -> InvalidArgument:
    return InvalidArgument("INVALID_PEM", f"{_name(file)} {problem}")
