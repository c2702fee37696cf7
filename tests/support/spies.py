"""A client whose calls a test can see, and can get in ahead of."""

import sessiondb
from sessiondb._transports.base import DEFAULT_TIMEOUT_SECONDS, Transport
from sessiondb._transports.targets import open_transport


class Spy(Transport):
    """Passes each call on to a real store. `before` is called with each request first."""

    def __init__(self, target):
        super().__init__("default", DEFAULT_TIMEOUT_SECONDS)
        self._real = open_transport(target, self.namespace, self.timeout_seconds, None)
        self.client = sessiondb.Client(self)
        self.before = lambda request: None
        self.responses = []

    def call(self, request):
        self.before(request)
        self.responses.append(response := self._real.call(request))
        return response

    async def call_async(self, request):
        self.before(request)
        self.responses.append(response := await self._real.call_async(request))
        return response

    def submit(self, request):
        return self._real.submit(request)

    def add_hook(self, hook):
        return self._real.add_hook(hook)

    def close(self):
        self._real.close()
