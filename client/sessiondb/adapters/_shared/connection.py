"""How an adapter reaches its store, and who closes what."""

from os import PathLike

from sessiondb import AsyncClient, Client, InvalidArgument, connect

Database = str | PathLike[str] | Client | AsyncClient


class Connection:
    """Both kinds of client over one transport. Either works on any thread and any event loop."""

    def __init__(self, db: Database) -> None:
        if not isinstance(db, str | PathLike | Client | AsyncClient):
            raise InvalidArgument(
                "INVALID_TARGET",
                "db must be a target such as './state', or a client from sessiondb.connect or "
                f"connect_async, not {type(db).__name__}.",
                field="db",
            )
        client = db if isinstance(db, Client | AsyncClient) else connect(db)
        self._is_ours = client is not db
        # A framework decides which kind it calls, whichever kind its user holds.
        self.sync = Client(client._transport, client._pricer)
        self.aio = AsyncClient(client._transport, client._pricer)

    def close(self) -> None:
        """Closes a client that was opened from a target. One that was given stays open."""
        if self._is_ours:
            self.sync.close()

    async def aclose(self) -> None:
        if self._is_ours:
            await self.aio.close()
