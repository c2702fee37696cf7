"""Generated requests for every RPC. Any answer will do but an Internal error, or damage."""

import logging
import random
import shutil
import traceback
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, cast

import grpc
from google.protobuf import text_format

import sessiondb
from sessiondb._transports.multiplex import SHARED_BYTES
from sessiondb_engine.methods import ERROR_METADATA, METHODS, Method
from sessiondb_proto.v1.multiplex_pb2 import MultiplexCall

from .generation import Generator
from .harness import Figures, isolated, require, require_sound, server, target_of
from .sample_data import add_sample_data
from .streams import RawStream

# Then a new store, since the requests soon delete or spoil what they need.
_ROUNDS_PER_STORE = 3
_ROUNDS_PER_WIRE_ROUND = 10
_PATIENCE_SECONDS_PER_ROUND = 10


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """`size` is the number of requests for each RPC."""
    patience = 120 + size * _PATIENCE_SECONDS_PER_ROUND
    figures = isolated(partial(_call_embedded, folder / "store", size, chance), patience)
    with server(folder / "served"):
        rounds = max(2, size // _ROUNDS_PER_WIRE_ROUND)
        sent = isolated(partial(_call_raw, target_of(folder / "served"), rounds, chance), patience)
    return figures | {"sent as bytes over gRPC, half of them garbled": sent}


def _call_embedded(store: Path, size: int, chance: random.Random) -> Figures:
    logging.disable()
    generator, methods = Generator(chance), [method for method in METHODS if not method.streams]
    accepted: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    problems: dict[str, str] = {}
    for done in range(0, size, _ROUNDS_PER_STORE):
        calls = methods * min(_ROUNDS_PER_STORE, size - done)
        chance.shuffle(calls)
        generator.forget()
        shutil.rmtree(store, ignore_errors=True)
        with sessiondb.connect(store) as db:
            add_sample_data(db)
            generator.learn(db.prepare_compaction("s", keep_recent=5))
            generator.learn(db.get_consumer("k"))
            for method in calls:
                request = generator.request(method.request_type)
                try:
                    response = db._call(request, method.response_type)
                except sessiondb.Internal as error:
                    place = traceback.format_exception(error.__cause__)[-2:]
                    shown = text_format.MessageToString(request, as_one_line=True)[:600]
                    problems[place[0]] = f"Internal from {method.name}: {shown}\n{''.join(place)}"
                except sessiondb.Error as error:
                    is_false_alarm = isinstance(
                        error, sessiondb.DataLoss | sessiondb.DeadlineExceeded
                    )
                    require(not is_false_alarm, f"{method.name} gave {error!r}")
                    reasons[error.reason] += 1
                else:
                    accepted[method.name] += 1
                    generator.learn(response)
                    if method.name == "DeleteSession":
                        db.create_session(session_id="s", exist_ok=True)
                    elif method.name == "SetQuota":  # A small one would refuse all that follows.
                        db.set_quota(0)
            require_sound(db)
    require(not problems, "\n".join(problems.values()))
    return {
        "RPCs": len(METHODS),
        "requests accepted": accepted.total(),
        "requests refused": reasons.total(),
        "distinct reasons": len(reasons),
        "RPCs that accepted none": ", ".join(m.name for m in methods if not accepted[m.name]) or 0,
    }


def _call_raw(target: str, rounds: int, chance: random.Random) -> int:
    """As a client in another language might, with no checks of its own. Streams too."""
    generator = Generator(chance)
    # Once there is a token, the server would turn away all the rest unread.
    methods = [method for method in METHODS if method.name != "CreateToken"]
    with (
        sessiondb.connect(target) as db,
        grpc.insecure_channel(target) as channel,
        closing(RawStream(channel)) as shared,
    ):
        add_sample_data(db)
        for number in range(rounds):
            for method in methods:
                body = bytearray(generator.request(method.request_type).SerializeToString())
                if number % 2:
                    place = chance.randint(0, len(body))
                    body[place : place + chance.randrange(3)] = chance.randbytes(
                        chance.randrange(4)
                    )
                if chance.random() < 0.5 and len(body) <= SHARED_BYTES and not method.streams:
                    _send_shared(shared, method, bytes(body))
                else:
                    _send(channel, method, bytes(body))
                if method.name == "SetQuota":
                    db.set_quota(0)
        require_sound(db)
    return rounds * len(methods)


def _seconds_for(method: Method) -> int:
    # Garbling can turn any number into a wait that is allowed.
    return 5 if method.can_wait else 60


def _send_shared(stream: RawStream, method: Method, body: bytes) -> None:
    """No call may end the stream."""
    stream.send(
        MultiplexCall(method=method.path, request=body, timeout_seconds=_seconds_for(method))
    )
    error = next(stream.answers).error
    is_late = error.code == sessiondb.DeadlineExceeded.code and not method.can_wait
    is_clear = not is_late and error.code != sessiondb.Internal.code
    require(is_clear, f"{error.reason} from {method.name} on a stream for {body[:300]!r}")


def _send(channel: Any, method: Method, body: bytes) -> None:
    seconds = _seconds_for(method)
    try:
        if method.streams:
            stream = channel.unary_stream(method.path)(body, seconds)
            next(stream)
            stream.cancel()
        else:
            channel.unary_unary(method.path)(body, seconds)
    except grpc.RpcError as error:
        if not (method.can_wait and error.code() is grpc.StatusCode.DEADLINE_EXCEEDED):
            is_typed = ERROR_METADATA in dict(cast(Any, error).trailing_metadata())
            is_clear = is_typed and error.code() is not grpc.StatusCode.INTERNAL
            require(is_clear, f"{error.code()} from {method.name} for {body[:300]!r}")
