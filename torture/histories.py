"""Embedded and remote processes race on one store, and a sequential model judges what they saw."""

import random
import time
from collections.abc import Hashable
from contextlib import ExitStack
from functools import partial
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import Any, ClassVar

import sessiondb

from .harness import (
    FORK,
    PATIENCE_SECONDS,
    Child,
    Figures,
    Line,
    isolated,
    require,
    require_sound,
    server,
    target_of,
)
from .linearizability import IMPOSSIBLE, Call, count_overlapping, is_linearizable
from .lives import shrink_files

_CLIENTS = 6
_CALLS_PER_CLIENT = 6
_CONFLICT = "conflict"


class _Value:
    """A register with compare-and-set. Its state is the data and the revision."""

    NAMES: ClassVar = ("get", "get", "put", "swap", "swap", "delete")
    START: ClassVar = ("", 0)

    def __init__(self, db: sessiondb.Client, session_id: str) -> None:
        self._db, self._session_id, self._revision = db, session_id, 0

    def call(self, name: str, text: str) -> tuple[Any, Any]:
        db, space, expected = self._db, self._session_id, self._revision if name == "swap" else None
        try:
            if name == "delete":
                return None, db.delete_value("k", session_id=space).deleted_count
            if name == "get":
                value = db.get_value("k", session_id=space)
                self._revision = value.revision
                return None, (value.data.decode(), value.revision)
            value = db.put_value("k", text, session_id=space, expected_revision=expected)
            self._revision = value.revision
            return (text, expected), value.revision
        except sessiondb.NotFound:
            self._revision = 0
            return None, self.START
        except sessiondb.Conflict:
            return (text, expected), _CONFLICT

    @classmethod
    def step(cls, state: tuple[str, int], call: Call) -> Hashable:
        if call.name == "get":
            return state if call.result == state else IMPOSSIBLE
        if call.name == "delete":
            return cls.START if call.result == (state != cls.START) else IMPOSSIBLE
        text, expected = call.argument
        if expected not in (None, state[1]):
            return state if call.result == _CONFLICT else IMPOSSIBLE
        is_newer = call.result != _CONFLICT and call.result > state[1]
        return (text, call.result) if is_newer else IMPOSSIBLE


class _Transcript:
    """A stack that can be read whole."""

    NAMES: ClassVar = ("append", "append", "append", "pop", "list", "list", "clear")
    START: ClassVar = ()

    def __init__(self, db: sessiondb.Client, session_id: str) -> None:
        self._db, self._session_id = db, session_id

    def call(self, name: str, text: str) -> tuple[Any, Any]:
        db, session_id = self._db, self._session_id
        if name == "append":
            db.append_messages(session_id, [{"role": "user", "content": text}])
            return text, None
        if name == "pop":
            return None, db.pop_message(session_id).content
        if name == "clear":
            return None, db.clear_messages(session_id).cleared_count
        return None, tuple(message.content for message in db.list_messages(session_id))

    @staticmethod
    def step(state: tuple[str, ...], call: Call) -> Hashable:
        result, after = {
            "append": (None, (*state, call.argument)),
            "pop": (state[-1] if state else "", state[:-1]),
            "clear": (len(state), ()),
            "list": (state, state),
        }[call.name]
        return after if call.result == result else IMPOSSIBLE


class _Feedback:
    """A queue."""

    NAMES: ClassVar = ("push", "take", "take")
    START: ClassVar = ()

    def __init__(self, db: sessiondb.Client, session_id: str) -> None:
        self._db, self._session_id = db, session_id

    def call(self, name: str, text: str) -> tuple[Any, Any]:
        if name == "take":
            return None, self._db.take_pending_critic_feedback(self._session_id).feedback
        self._db.push_critic_feedback(self._session_id, text)
        return text, None

    @staticmethod
    def step(state: tuple[str, ...], call: Call) -> Hashable:
        if call.name == "push":
            return (*state, call.argument)
        return state[1:] if call.result == (state[0] if state else "") else IMPOSSIBLE


_MODELS: tuple[type[_Value | _Transcript | _Feedback], ...] = (_Value, _Transcript, _Feedback)


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    shrink_files()
    store, barrier = folder / "store", FORK.Barrier(_CLIENTS)
    isolated(partial(_prepare, store, size))
    with server(store), ExitStack() as children:
        targets = [str(store), target_of(store)] * (_CLIENTS // 2)
        races = [partial(_race, target, size, barrier, chance.random()) for target in targets]
        clients = [children.enter_context(Child(race)) for race in races]
        overlapping = 0
        for number in range(size):
            history = [client.receive() for client in clients]
            model = _MODELS[number % len(_MODELS)]
            is_possible = is_linearizable(history, model.START, model.step)
            require(is_possible, f"no order of these calls explains their results: {history}")
            overlapping += count_overlapping(history)
        isolated(lambda: require_sound(sessiondb.connect(store)))
    require(overlapping, "no two calls overlapped, so nothing was tested")
    calls = size * _CLIENTS * _CALLS_PER_CLIENT
    return {"histories": size, "calls": calls, "calls begun during another": overlapping}


def _prepare(store: Path, size: int) -> None:
    with sessiondb.connect(store) as db:
        for number in range(size):
            with db.batch() as batch:
                batch.create_session(session_id=str(number))
                batch.set_critic(str(number), {"enabled": True})


def _race(target: str, size: int, barrier: Barrier, seed: float, line: Line) -> None:
    chance = random.Random(seed)
    with sessiondb.connect(target) as db:
        for number in range(size):
            subject, calls = _MODELS[number % len(_MODELS)](db, str(number)), []
            barrier.wait(PATIENCE_SECONDS)
            for name in chance.choices(subject.NAMES, k=_CALLS_PER_CLIENT):
                started_ns = time.monotonic_ns()
                argument, result = subject.call(name, chance.randbytes(4).hex())
                calls.append(Call(name, argument, result, started_ns, time.monotonic_ns()))
            line.send(calls)
