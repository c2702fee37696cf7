"""A throwaway PostgreSQL server on loopback, for tests and benchmarks."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import psycopg

# PostgreSQL and PgBouncer refuse to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None
# Popen's own `user` needs a real fork, whose child gRPC aborts now and then if it is in use.
AS_OWNER = ["setpriv", f"--reuid={OWNER}", "--"] if OWNER else []


def find_programs() -> Path | None:
    """The folder of the server's programs. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    found = on_path or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Cluster:
    def __init__(
        self, programs: Path, folder: Path, durable: bool, primary: "Cluster | None" = None
    ) -> None:
        """With a `primary`, it is a standby of that."""
        self.password: str = primary.password if primary else secrets.token_hex(12)
        self.port = free_port()
        self.url = f"postgresql://sessiondb:{self.password}@127.0.0.1:{self.port}/postgres"
        self._programs, self._folder, self._durable = programs, folder, durable
        self._schemas = itertools.count()
        (folder / "password").write_text(self.password)
        if OWNER:
            for path in (folder, folder / "password"):
                shutil.chown(path, OWNER)
        if primary:
            copying = (f"--dbname={primary.url}", "--write-recovery-conf", "--checkpoint=fast")
            self._run("pg_basebackup", *copying, "--no-sync")
        else:
            logging_in = ("--username=sessiondb", "--auth=md5", "--pwfile=password")
            self._run("initdb", *logging_in, "--no-sync")

    def start(self) -> None:
        options = (
            f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' "
            f"-c fsync={self._durable} -c max_connections=200"
        )
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", options)

    def crash(self) -> None:
        """Ends every process at once, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def standby(self) -> AbstractContextManager["Cluster"]:
        return throwaway_cluster(self._programs, primary=self)

    def promote(self) -> None:
        self._run("pg_ctl", "promote", "--wait")

    def new_schema(self) -> str:
        schema = f"store_{next(self._schemas)}"
        with psycopg.connect(self.url) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        return schema

    def new_store_url(self) -> str:
        return f"{self.url}?options=-csearch_path%3D{self.new_schema()}"

    def is_running(self) -> bool:
        return (self._folder / "data/postmaster.pid").exists()

    def _run(self, program: str, *arguments: str) -> None:
        command = [*AS_OWNER, str(self._programs / program), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def throwaway_cluster(
    programs: Path,
    durable: bool = False,
    parent: Path | None = None,
    primary: Cluster | None = None,
) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="postgres-", dir=parent) as folder:
        cluster = Cluster(programs, Path(folder), durable, primary)
        cluster.start()
        try:
            yield cluster
        finally:
            if cluster.is_running():
                cluster.crash()
