"""The asyncio client behind a blocking face, so that one suite can drive both clients."""

import asyncio
import inspect
import threading


class LoopThread:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, awaitable):
        async def wait():
            return await awaitable

        assert threading.current_thread() is not self._thread, "pass list(listing), not a listing"
        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result()

    def close(self):
        self.run(self._loop.shutdown_asyncgens())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Blocking:
    """Awaits what is awaitable, and wraps the listings, batches and watches that come back."""

    def __init__(self, wrapped, loop):
        self._wrapped = wrapped
        self._loop = loop

    def __getattr__(self, name):
        attribute = getattr(self._wrapped, name)
        if not callable(attribute):
            return attribute
        return lambda *args, **kwargs: self._settle(attribute(*args, **kwargs))

    def __enter__(self):
        self._loop.run(self._wrapped.__aenter__())
        return self

    def __exit__(self, *details):
        return self._loop.run(self._wrapped.__aexit__(*details))

    def __iter__(self):
        return Blocking(aiter(self._wrapped), self._loop)

    def __next__(self):
        try:
            return self._loop.run(anext(self._wrapped))
        except StopAsyncIteration:
            raise StopIteration from None

    def _settle(self, result):
        if inspect.iscoroutine(result):
            result = self._loop.run(result)
        is_async = hasattr(result, "__aiter__") or hasattr(result, "__aenter__")
        return Blocking(result, self._loop) if is_async else result
