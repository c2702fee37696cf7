"""The clients' methods for leases and steps that are more than one call."""

import asyncio
import copy
import inspect
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from sessiondb_engine.core.leases import require_lease_id
from sessiondb_engine.core.validation import invalid
from sessiondb_engine.errors import Error
from sessiondb_engine.limits import DEFAULT_LEASE_SECONDS
from sessiondb_proto.v1.leases_pb2 import Lease

from .._batch import AsyncBatch, Batch
from .._generated.async_operations import AsyncOperations
from .._generated.operations import Operations
from .._transports.base import Transport
from .fenced import FencedTransport, unfenced
from .held import AsyncHeldLease, HeldLease
from .steps import decode_result, earlier_result, result_fields


class _Fencing:
    _transport: Transport

    def under(self, lease: Lease | str) -> Self:
        """This client, with each of its writes committing only while the lease is still held.

        Otherwise the write raises Conflict with the reason LEASE_LOST. Reads are not affected. It
        shares this client's connection, and closing it does nothing.

        Args:
            lease: A lease of any kind, or its id.
        """
        if not isinstance(lease, Lease | str):
            raise invalid("lease", f"must be a Lease or its id, not {type(lease).__name__}.")
        lease_id = require_lease_id(lease if isinstance(lease, str) else lease.id)
        return self._over(FencedTransport(self._transport, lease_id))

    def _over(self, transport: Transport) -> Self:
        view = copy.copy(self)
        view._transport = transport
        return view

    @property
    def _is_view(self) -> bool:
        return isinstance(self._transport, FencedTransport)


class LeaseMethods(_Fencing, Operations):
    @abstractmethod
    def batch(self) -> Batch: ...

    def hold(
        self, lease: Lease, *, on_interrupt: Callable[[HeldLease[Self]], object] | None = None
    ) -> HeldLease[Self]:
        """Renews a lease in the background during a `with` block, and releases it at the end.

        Write through the `db` of what it gives. If the lease was lost meanwhile, the end of the
        block raises Conflict.

        Args:
            lease: A lease of any kind, as the store gave it.
            on_interrupt: Called on the renewing thread when the lease is lost, and when someone
                asks its holder to stop. It must return quickly.
        """
        db = self.under(_require_whole(lease))
        return HeldLease(db, unfenced(self._transport), lease, on_interrupt)

    def run_once(
        self,
        session_id: str,
        step_id: str,
        function: Callable[[], Any],
        *,
        name: str | None = None,
        arguments: Any = None,
        idempotent: bool = False,
        needs_approval: bool = False,
        holder: str | None = None,
        ttl_seconds: float | None = None,
        wait_seconds: float | None = None,
        commit: Callable[[Batch, Any], object] | None = None,
    ) -> Any:
        """Calls `function()` as a step and stores its result, or returns the result that is stored.

        The result is text or a JSON value. The step's lease is renewed while the function runs. If
        the function raises, the step becomes unknown, since it may have taken effect. For a step
        that cannot run and has no result, this raises with the reason STEP_RUNNING, STEP_UNKNOWN,
        STEP_AWAITING_APPROVAL, STEP_DENIED or STEP_FAILED. The arguments are those of `begin_step`,
        and:

        Args:
            commit: Called as `commit(batch, result)`, to add the writes that are to commit with the
                result. If those fail, the result is stored alone and their error is raised.
        """
        if not callable(function) or inspect.iscoroutinefunction(function):
            raise invalid(
                "function", "must be a plain function. Await async ones with connect_async."
            )
        step = self.begin_step(
            session_id,
            step_id,
            name=name,
            arguments=arguments,
            idempotent=idempotent,
            needs_approval=needs_approval,
            holder=holder,
            ttl_seconds=DEFAULT_LEASE_SECONDS if ttl_seconds is None else ttl_seconds,
            wait_seconds=wait_seconds,
        )
        if not step.should_run:
            return earlier_result(step)
        with self._over(unfenced(self._transport)).hold(step.lease) as held:
            fields = result_fields(function())
            result = decode_result(**fields)
            try:
                with self.under(step.lease).batch() as batch:
                    batch.finish_step(session_id, step_id, **fields)
                    if commit:
                        commit(batch, result)
            except Exception:
                with suppress(Error):  # The tool has run, and that must not be forgotten.
                    held.db.finish_step(session_id, step_id, **fields)
                raise
        return result


class AsyncLeaseMethods(_Fencing, AsyncOperations):
    @abstractmethod
    def batch(self) -> AsyncBatch: ...

    def hold(
        self, lease: Lease, *, on_interrupt: Callable[[AsyncHeldLease[Self]], object] | None = None
    ) -> AsyncHeldLease[Self]:
        """As `Client.hold`, in an `async with` block. `on_interrupt` is called on this loop."""
        db = self.under(_require_whole(lease))
        return AsyncHeldLease(db, unfenced(self._transport), lease, on_interrupt)

    async def run_once(
        self,
        session_id: str,
        step_id: str,
        function: Callable[[], Any],
        *,
        name: str | None = None,
        arguments: Any = None,
        idempotent: bool = False,
        needs_approval: bool = False,
        holder: str | None = None,
        ttl_seconds: float | None = None,
        wait_seconds: float | None = None,
        commit: Callable[[AsyncBatch, Any], object] | None = None,
    ) -> Any:
        """As `Client.run_once`. What `function` or `commit` returns is awaited, if it can be."""
        if not callable(function):
            raise invalid("function", "must be a function. Pass it without calling it.")
        step = await self.begin_step(
            session_id,
            step_id,
            name=name,
            arguments=arguments,
            idempotent=idempotent,
            needs_approval=needs_approval,
            holder=holder,
            ttl_seconds=DEFAULT_LEASE_SECONDS if ttl_seconds is None else ttl_seconds,
            wait_seconds=wait_seconds,
        )
        if not step.should_run:
            return earlier_result(step)
        async with self._over(unfenced(self._transport)).hold(step.lease) as held:
            fields = result_fields(await _settled(function()))
            result = decode_result(**fields)
            try:
                async with self.under(step.lease).batch() as batch:
                    batch.finish_step(session_id, step_id, **fields)
                    if commit:
                        await _settled(commit(batch, result))
            except (Exception, asyncio.CancelledError):
                with suppress(Error):
                    await held.db.finish_step(session_id, step_id, **fields)
                raise
        return result


def _require_whole(lease: Lease) -> Lease:
    if not isinstance(lease, Lease) or (lease.id and lease.ttl_seconds <= 0):
        raise invalid("lease", "must be a Lease as the store gave it. check_lease gives one by id.")
    return lease


async def _settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value
