"""The stream of many calls, used as no client of ours would use it."""

from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any

from sessiondb._transports.multiplex import PATH
from sessiondb_proto.v1.multiplex_pb2 import (
    MultiplexAnswer,
    MultiplexCall,
    MultiplexRequest,
    MultiplexResponse,
)


class RawStream:
    """It reads only when it is asked for an answer."""

    def __init__(self, channel: Any) -> None:
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._call = channel.stream_stream(PATH)(iter(self._requests.get, None))
        responses = map(MultiplexResponse.FromString, self._call)
        self.answers: Iterator[MultiplexAnswer] = (
            answer for response in responses for answer in response.answers
        )

    def send(self, *calls: MultiplexCall) -> None:
        self._requests.put(MultiplexRequest(calls=calls).SerializeToString())

    def close(self) -> None:
        self._requests.put(None)
        self._call.cancel()
