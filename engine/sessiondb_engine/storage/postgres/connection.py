"""One connection, which sends several statements in a round trip and does not wait for ever.

It drives libpq's pipeline itself, as psycopg's cursors take longer in Python than our statements
take in the database.
"""

import os
import select
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, ExecStatus, Format
from psycopg.pq.abc import PGresult

from sessiondb_engine.forking import ForkAware

# Its text, and its parameters in PostgreSQL's binary form.
Statement = tuple[str, Sequence[bytes | None]]

# Begins every statement, so that an upgrade can tell this release's connections from others.
SIGNATURE = "/* sessiondb 2 */"

# The host of a frozen database, or a proxy before it, still acknowledges packets, so neither TCP's
# timeouts nor PostgreSQL's own would end a wait for it.
SUSPECT_AFTER_SECONDS = 5.0
# Past the statement timeout, which a database that is well would have reported.
GIVE_UP_AFTER_SECONDS = 70.0
_PROBE_SECONDS = 1.0
_LAST_ANSWER_SECONDS = 0.1

# A pooler makes up the process id that it gives at login. Our name is not sent at login, because
# PgBouncer would leave it to the next client that has none.
_INTRODUCE = """
    SELECT set_config('application_name', coalesce(nullif(name, ''), 'sessiondb'), false)
    FROM current_setting('application_name') AS name WHERE pg_backend_pid() = $1::int
"""


class NoAnswer(psycopg.OperationalError):
    pass


class Connection(ForkAware):
    """After any error it is of no more use, and must be closed."""

    def __init__(self, parameters: dict[str, Any], is_frozen: Callable[[], bool]) -> None:
        """`is_frozen` is asked now and then while a statement is slow."""
        self._session = psycopg.connect(autocommit=True, **parameters)
        self._libpq = self._session.pgconn
        self._libpq.enter_pipeline_mode()
        self._is_frozen = is_frozen
        self._prepared: dict[str, bytes] = {}
        # For each result that is still to come, whether it is a statement's.
        self._awaited: list[bool] = []
        self._sent_at = 0.0
        # Whether the server's session is ours alone. Behind a pooler, the next transaction may
        # get another, and whatever we leave in this one is left to strangers.
        self.is_direct = False
        # The tag of the last statement that succeeded, such as COMMIT.
        self.last_done: bytes | None = None
        self.follow_forks()

    def introduce(self) -> None:
        """Finds out whether it `is_direct`."""
        process_id = self._libpq.backend_pid.to_bytes(4, signed=True)
        self.is_direct = self.run([(_INTRODUCE, (process_id,))])[0].ntuples == 1

    def run(self, statements: Sequence[Statement]) -> list[PGresult]:
        """One round trip. A statement that fails skips those after it."""
        self.send(statements)
        return self._receive()

    def send(self, statements: Sequence[Statement]) -> None:
        """Does not wait for the answer. An error in it is raised by the next call."""
        if self._awaited:  # A pooler may lose track of a client that does not take turns.
            self._receive()
        libpq, awaited = self._libpq, self._awaited
        for text, parameters in statements:
            values, formats = [*parameters], [Format.BINARY] * len(parameters)
            if not self.is_direct:
                libpq.send_query_params(_signed(text), values, None, formats, Format.BINARY)
            else:
                if text not in self._prepared:
                    self._prepared[text] = b"s%d" % len(self._prepared)
                    libpq.send_prepare(self._prepared[text], _signed(text))
                    awaited.append(False)
                libpq.send_query_prepared(self._prepared[text], values, formats, Format.BINARY)
            awaited.append(True)
        libpq.pipeline_sync()
        self._sent_at = time.monotonic()
        while libpq.flush():
            self._wait(select.POLLIN | select.POLLOUT)

    def notifications(self, timeout_seconds: float) -> list[bytes]:
        """The payloads of those that have come, or else of the first to come."""
        first = self._libpq.notifies()
        if first is None and self._poll(select.POLLIN, timeout_seconds):
            first = self._libpq.notifies()
        return [each.extra for each in (first, *iter(self._libpq.notifies, None)) if each]

    def close(self) -> None:
        if self._awaited:  # A pooler would drop its own connection if we left before the answer.
            with suppress(psycopg.Error):
                self._poll(select.POLLIN, _LAST_ANSWER_SECONDS)
        self._session.close()

    def reset_in_child(self) -> None:
        """A copy of the socket would keep a dead parent's lock. Closing must send nothing."""
        with suppress(psycopg.Error), open(os.devnull) as nothing:  # It may be closed already.
            os.dup2(nothing.fileno(), self._libpq.socket, inheritable=False)

    def _receive(self) -> list[PGresult]:
        awaited, self._awaited = self._awaited, []
        results = []
        for is_statement in awaited:
            result = self._next_result()
            if is_statement:
                results.append(result)
                self.last_done = result.command_status
        self._next_result()  # The end of the pipeline, where an implicit transaction commits.
        return results

    def _next_result(self) -> PGresult:
        libpq = self._libpq
        for _ in range(2):  # A None follows the result of each statement.
            while libpq.is_busy():
                self._wait(select.POLLIN)
            if (result := libpq.get_result()) is not None:
                if result.status == ExecStatus.FATAL_ERROR:
                    raise _error_in(result)
                return result
        raise psycopg.OperationalError("the connection was lost")

    def _wait(self, events: int) -> None:
        while not self._poll(events, _PROBE_SECONDS):
            waited = time.monotonic() - self._sent_at
            if waited > (SUSPECT_AFTER_SECONDS if self._is_frozen() else GIVE_UP_AFTER_SECONDS):
                raise NoAnswer(f"no answer in {waited:.0f} s")

    def _poll(self, events: int, timeout_seconds: float) -> bool:
        poller = select.poll()
        poller.register(self._libpq.socket, events)
        if is_ready := bool(poller.poll(1000 * timeout_seconds)):
            self._libpq.consume_input()
        return is_ready


def is_lost(error: psycopg.Error) -> bool:
    """Whether the connection ended, rather than a statement failed."""
    return error.sqlstate is None or error.diag.severity_nonlocalized != "ERROR"


def _signed(text: str) -> bytes:
    return (SIGNATURE + text).encode()


def _error_in(result: PGresult) -> psycopg.Error:
    if result.error_field(DiagnosticField.SQLSTATE):
        return psycopg.errors.error_from_result(result)
    return psycopg.OperationalError(result.error_message.decode(errors="replace"))
