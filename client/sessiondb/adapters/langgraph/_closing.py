"""What the saver and the store do at the end of a `with` or `async with`."""

from typing import Self

from .._shared.connection import Connection


class Closing:
    _connection: Connection

    def close(self) -> None:
        """Closes the client, unless it was given one."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connection.aclose()
