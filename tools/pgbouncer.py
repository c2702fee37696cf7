"""A throwaway PgBouncer in transaction mode, in front of a throwaway PostgreSQL."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .postgres import AS_OWNER, OWNER, Cluster, free_port

_SECONDS_TO_START = 60


def find_program() -> str | None:
    """Debian keeps it off the PATH of all but root."""
    return shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}:/usr/sbin")


class Pooler:
    def __init__(self, program: str, folder: Path, cluster: Cluster, **settings: object) -> None:
        """Whatever `settings` leave out is at PgBouncer's default."""
        self.port = free_port()
        self.url = cluster.url.replace(f":{cluster.port}/", f":{self.port}/")
        self._program, self._folder, self._cluster = program, folder, cluster
        self._process: subprocess.Popen[bytes] | None = None
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_file": "users",
            "pool_mode": "transaction",
        } | settings
        (folder / "users").write_text(f'"sessiondb" "{cluster.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={cluster.port}\n[pgbouncer]\n"
            + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )
        if OWNER:
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, OWNER)

    def start(self) -> None:
        log = self._folder / "log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                [*AS_OWNER, self._program, "pgbouncer.ini"], cwd=self._folder, stderr=output
            )
        give_up_at = time.monotonic() + _SECONDS_TO_START
        while self._process.poll() is None and time.monotonic() < give_up_at:
            with suppress(ConnectionRefusedError):
                socket.create_connection(("127.0.0.1", self.port)).close()
                return
            time.sleep(0.01)
        raise RuntimeError(f"PgBouncer did not start:\n{log.read_text()}")

    def crash(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def new_store_url(self) -> str:
        return f"{self.url}?schema={self._cluster.new_schema()}"


@contextmanager
def throwaway_pooler(program: str, cluster: Cluster, **settings: object) -> Iterator[Pooler]:
    with tempfile.TemporaryDirectory(prefix="pgbouncer-") as folder:
        pooler = Pooler(program, Path(folder), cluster, **settings)
        try:
            pooler.start()
            yield pooler
        finally:
            pooler.crash()
