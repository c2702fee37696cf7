"""The synchronous client."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from os import PathLike
from typing import Self, TypeVar, cast

from google.protobuf.message import Message

from sessiondb_common.credentials import Credentials, PemFile
from sessiondb_common.requests import build_request
from sessiondb_engine.methods import DEFAULT_NAMESPACE
from sessiondb_proto.v1.live_pb2 import ReadLiveChangesRequest

from . import types
from ._batch import Batch
from ._callbacks import Callbacks, require_plain_function
from ._hooks import HookFunction, Subscription, make_hook
from ._leases.methods import LeaseMethods
from ._leases.steps import BegunSteps
from ._live_watch import LiveWatch
from ._modify import Modification
from ._pricing import Pricer, Prices
from ._transports.base import DEFAULT_TIMEOUT_SECONDS, Transport
from ._transports.targets import open_transport
from ._watch import Kinds, Watch, first_request

R = TypeVar("R", bound=Message)


def connect(
    target: str | PathLike[str],
    *,
    namespace: str = DEFAULT_NAMESPACE,
    token: str | None = None,
    ca: PemFile = None,
    client_cert: PemFile = None,
    client_key: PemFile = None,
    timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS,
    prices: Prices = None,
    read_only: bool = False,
    clock: Callable[[], datetime] | None = None,
    interceptors: Sequence[object] | None = None,
) -> "Client":
    """Opens a store, or connects to a server. The client may be shared between threads.

    Args:
        target: A folder, which is made if need be; `unix:PATH`; `grpc://HOST:PORT`; or, with TLS,
            `grpcs://HOST:PORT`. Given several servers of one store, as in `grpcs://a:1,b:2`, the
            client moves on to the next when one fails.
        namespace: A separate world within the store, with its own feed.
        token: The secret of a token, for a server. Beyond loopback it needs `grpcs://`.
        ca: A PEM file of the authorities to trust for `grpcs://`. By default the public ones.
        client_cert: A PEM file of this client's certificate, for mutual TLS.
        client_key: A PEM file of its key, unless that is in `client_cert`.
        timeout_seconds: The deadline of each call, retries included, beyond any wait it asks for.
        prices: Prices the calls that `record_usage` is given no cost for. A table of dollars for a
            million tokens, as in `{"my-model": {"input": 3, "output": 15}}`; `"genai-prices"` for
            that package's; or a list of these to try in order.
        read_only: Refuse every write, and run no clean-up. The store is then neither made nor
            upgraded, and may be on a read-only mount.
        clock: Gives an embedded store the time, with its zone. For tests.
        interceptors: Each a `grpc.UnaryUnaryClientInterceptor`, for calls to a server. Given a
            list, even an empty one, the client makes each call as an RPC of its own, which is
            slower, and which instrumentation of gRPC can see.
    """
    pricer = Pricer(prices)
    credentials = Credentials(token, ca, client_cert, client_key)
    return Client(
        open_transport(
            target, namespace, timeout_seconds, clock, credentials, read_only, interceptors
        ),
        pricer,
    )


class Client(LeaseMethods):
    """Made by `connect`. A write returns once it is durable; one that raises changed nothing,
    unless its error says that the write may have been applied.
    """

    def __init__(self, transport: Transport, pricer: Pricer | None = None) -> None:
        self._transport = transport
        self._pricer = pricer or Pricer(None)
        self._callbacks = Callbacks(transport)
        self._begun = BegunSteps()

    def batch(self, *, independent: bool = False, request_id: str | None = None) -> Batch:
        """Collects calls in a `with` block, and applies all or none of them when it ends.

        Each call returns an object whose `result()` is ready after the block.

        Args:
            independent: Apply each call on its own; one that fails raises from its `result()`.
            request_id: Repeating it within an hour returns the first results and writes nothing.
        """
        return Batch(self._transport, self._pricer, self._begun, independent, request_id)

    def watch(
        self,
        *,
        cursor: str | None = None,
        consumer: str | None = None,
        from_oldest: bool = False,
        kinds: Kinds = None,
        session_id: str | None = None,
        idle_seconds: float | None = None,
    ) -> Watch:
        """An iterator of events in commit order, by default from this moment on.

        Its `cursor` says where to resume. The arguments are those of `read_events`, and:

        Args:
            idle_seconds: End the iteration once no event has come for this long. By default never.
        """
        request = first_request(cursor, consumer, from_oldest, kinds, session_id)
        return Watch(self._transport, request, self._call(request, types.EventPage), idle_seconds)

    def watch_live_states(
        self,
        *,
        cursor: str | None = None,
        redact: types.RedactionPolicy | Mapping[str, bool] | None = None,
        idle_seconds: float | None = None,
    ) -> LiveWatch:
        """An iterator of `LiveChanges`: a snapshot of the live list, then each change to it.

        Its `cursor` says where to resume. The arguments are those of `read_live_changes`, and:

        Args:
            idle_seconds: End the iteration once nothing has come for this long. By default never.
        """
        request = build_request(ReadLiveChangesRequest, cursor=cursor, redact=redact)
        first_page = self._call(request, types.LiveChanges)
        return LiveWatch(self._transport, request, first_page, idle_seconds)

    def on(
        self,
        kinds: Kinds,
        callback: Callable[[types.Event], object],
        *,
        session_id: str | None = None,
    ) -> Subscription:
        """Calls `callback(event)` after each later commit of these kinds, or of any for None.

        Callbacks run in order on one thread, and see every process's writes. What one raises is
        logged. `close` waits until they have seen all that was committed before it.
        """
        require_plain_function(callback)
        return self._callbacks.add(kinds, callback, session_id)

    def on_tasks_saved(self, callback: Callable[[str, types.SessionTasks], object]) -> Subscription:
        """Like `on`, for `callback(session_id, tasks)` with the value that was saved."""
        require_plain_function(callback)
        return self.on("tasks_saved", lambda event: callback(event.session_id, event.tasks))

    def add_hook(self, kinds: Kinds, hook: HookFunction) -> Subscription:
        """Runs `hook(txn, change)` inside each write of these kinds, or of any for None.

        It may read and write through `txn`, and vetoes the whole write by raising. It guards this
        process's writes to this namespace, and may be run again for one write. Embedded only: a
        server takes its hooks from `sessiondb serve --hooks`.
        """
        transport = self._transport
        return Subscription(transport.add_hook(make_hook(kinds, hook, transport.hook_namespace)))

    def modify_tasks(
        self, session_id: str, change: Callable[[types.SessionTasks], object]
    ) -> types.SessionTasks:
        """Reads the task state, lets `change` edit it, and saves it if nobody else has.

        If someone has, it starts over, so `change` may be run again. `change` edits its argument in
        place, or returns a replacement. If nothing changed, nothing is written. Raises Conflict
        if it is still losing after `timeout_seconds`.
        """
        return Modification(self._transport, "tasks", session_id, change).run(types.SessionTasks)

    def modify_goal(
        self, session_id: str, change: Callable[[types.SessionGoal], object]
    ) -> types.Session:
        """As `modify_tasks`, for the goal. With no goal, `change` is not called."""
        return Modification(self._transport, "goal", session_id, change).run(types.Session)

    def modify_critic(
        self, session_id: str, change: Callable[[types.SessionCritic], object]
    ) -> types.Session:
        """As `modify_tasks`, for the critic. With no critic, `change` is not called."""
        return Modification(self._transport, "critic", session_id, change).run(types.Session)

    def close(self) -> None:
        """Delivers outstanding callbacks, ends waits, and lets go of the store or the server."""
        if self._is_view:
            return
        self._transport.require_closable()
        try:
            self._callbacks.drain()
        finally:
            self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, request: Message, response_type: type[R]) -> R:
        self._pricer.fill_in_cost(request)
        self._begun.fill_in(request)
        response = self._transport.call(request)
        self._begun.note(request, response)
        return cast(R, response)
