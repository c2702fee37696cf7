"""A server's certificates, which can be read again while it runs."""

import logging
import queue
import signal
import threading
import time
from dataclasses import dataclass
from typing import Any

import grpc
from cryptography import x509

from sessiondb_common import pem
from sessiondb_engine.errors import Error, InvalidArgument

logger = logging.getLogger("sessiondb")


@dataclass(frozen=True)
class _Loaded:
    configuration: Any
    chain: bytes

    @property
    def own(self) -> x509.Certificate:
        return x509.load_pem_x509_certificates(self.chain)[0]


class Certificates:
    def __init__(self, cert: pem.File, key: pem.File | None, client_ca: pem.File | None) -> None:
        self._cert, self._key, self._client_ca = cert, key, client_ca
        self._loaded = self._given_to_grpc = self._load()

    @property
    def expires_at(self) -> float:
        """When the certificate that new connections get ends, in seconds since 1970."""
        return self._loaded.own.not_valid_after_utc.timestamp()

    def credentials(self) -> grpc.ServerCredentials:
        return grpc.dynamic_ssl_server_credentials(
            self._loaded.configuration, self._take_renewed, self._client_ca is not None
        )

    def reload(self) -> None:
        """Raises, and keeps what it has, if the files would not do. Open connections go on."""
        loaded = self._load()
        start, end = loaded.own.not_valid_before_utc, loaded.own.not_valid_after_utc
        if not start.timestamp() <= time.time() <= end.timestamp():
            raise InvalidArgument(
                "INVALID_PEM",
                f"The new certificate is valid only from {start} to {end}. Give a current one.",
            )
        self._loaded = loaded

    def _load(self) -> _Loaded:
        key, chain = pem.read_identity(self._cert, self._key)
        authorities = None if self._client_ca is None else pem.read_authorities(self._client_ca)
        return _Loaded(
            grpc.ssl_server_certificate_configuration([(key, chain)], authorities), chain
        )

    def _take_renewed(self) -> Any:
        """gRPC asks before each handshake, and builds its TLS state anew unless it gets None."""
        loaded = self._loaded
        if loaded is self._given_to_grpc:
            return None
        self._given_to_grpc = loaded
        return loaded.configuration


def reload_at_sighup(certificates: Certificates | None) -> None:
    """For the rest of the process's life, so that the signal cannot end a start or a drain."""
    hangups: queue.SimpleQueue[int] = queue.SimpleQueue()  # Safe to use in a signal handler.

    def run() -> None:
        while hangups.get():
            _reload(certificates)

    threading.Thread(target=run, name="sessiondb-reload", daemon=True).start()
    signal.signal(signal.SIGHUP, lambda number, _: hangups.put(number))


def _reload(certificates: Certificates | None) -> None:
    if certificates is None:
        logger.info("Ignored SIGHUP, as there are no certificates to reload")
        return
    try:
        certificates.reload()
    except (Error, OSError, ValueError) as error:
        logger.error("Kept the old certificates: %s", str(error))
    else:
        logger.info("Reloaded the certificates")
