"""How a server is set up. Each field is the option of `sessiondb serve` that has its name."""

from dataclasses import dataclass, field
from typing import Protocol

from sessiondb_common.addresses import TcpAddress
from sessiondb_common.credentials import PemFile
from sessiondb_proto.v1.live_state_pb2 import RedactionPolicy


class BackupStatus(Protocol):
    """What the metrics tell of scheduled backups."""

    @property
    def last_good_at(self) -> float:
        """In seconds since 1970, or 0 if there is none."""

    @property
    def every_seconds(self) -> float: ...

    @property
    def failures(self) -> int: ...


@dataclass(frozen=True)
class ServerOptions:
    tls_cert: PemFile = None
    tls_key: PemFile = None
    tls_client_ca: PemFile = None
    require_token: bool = False
    allow_insecure: bool = False
    redact: RedactionPolicy = field(default_factory=RedactionPolicy)
    max_calls: int = 2_048
    max_watches: int = 4_096
    max_request_mib: int = 128
    drain_seconds: int = 10
    metrics: TcpAddress | None = None
    # The schedule that the options named --backup-… have started.
    backups: BackupStatus | None = None

    @property
    def asks_for_credentials(self) -> bool:
        return self.require_token or self.tls_client_ca is not None
