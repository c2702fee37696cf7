"""Seeded random operations, judged against plain dicts and lists."""

import random
from dataclasses import dataclass, field

import pytest

import sessiondb
from tests.support.helpers import fails, ids, reclaim_all, say

NAMES = list("abcde")
PARTS = ["", "a", "ab", "a\x00", "L" * 600, "L" * 601]


@dataclass
class Session:
    updated: int
    created: int
    spawned_by: str = ""
    log: list = field(default_factory=list)
    live: list = field(default_factory=list)
    values: dict = field(default_factory=dict)


class Model:
    def __init__(self, client, clock, seed):
        self.client, self.clock, self.random = client, clock, random.Random(seed)
        self.sessions = {}
        self.now = self.minted = 0

    def step(self):
        self.now += 1
        self.clock.advance(minutes=20)
        name = self.random.choice(NAMES)
        if name not in self.sessions:
            self.create(name)
        else:
            actions = [
                self.append,
                self.pop,
                self.put,
                self.drop,
                self.clear,
                self.rewrite,
                self.delete,
            ]
            self.random.choices(actions, [8, 5, 4, 1, 1, 1, 2])[0](name, self.sessions[name])
        self.compare(self.random.choice(NAMES))

    def texts(self):
        self.minted += 3
        return [f"m{self.minted + n}" for n in range(self.random.randint(1, 3))]

    def key(self):
        return tuple(self.random.choices(PARTS, k=self.random.randint(1, 2)))

    def create(self, name):
        new = Session(self.now, self.now)
        source = self.random.choice([*self.sessions, None])
        if source and self.sessions[source].log and self.random.random() < 0.8:
            parent = self.sessions[source]
            last = self.random.choice(parent.log)
            view = parent.live if last in parent.live else parent.log
            new.log = view[: view.index(last) + 1]
            new.live = list(new.log)
            self.client.fork_from_message(source, last, new_session_id=name)
        else:
            new.spawned_by = source or ""
            self.client.create_session(session_id=name, spawned_by=source)
        self.sessions[name] = new

    def append(self, name, session):
        texts = self.texts()
        say(self.client, name, *texts)
        session.log += texts
        session.live += texts
        session.updated = self.now

    def pop(self, name, session):
        session.updated = self.now if session.live else session.updated
        assert self.client.pop_message(name).id == (session.live.pop() if session.live else "")

    def clear(self, name, session):
        session.updated = self.now if session.live else session.updated
        assert self.client.clear_messages(name).cleared_count == len(session.live)
        session.live = []

    def rewrite(self, name, session):
        session.log = self.texts()
        session.live, session.updated = list(session.log), self.now
        self.client.rewrite_messages(name, [{"role": "user", "id": id_} for id_ in session.log])

    def put(self, name, session):
        key, steps = self.key(), self.random.choice([3, 30, 1000])
        self.client.put_value(key, b"", session_id=name, ttl_seconds=steps * 1200)
        session.values[key] = self.now + steps

    def drop(self, name, session):
        prefix = self.key()[:1]
        self.client.delete_values(prefix, session_id=name)
        session.values = {key: end for key, end in session.values.items() if key[:1] != prefix}

    def delete(self, name, session):
        doomed = [name]
        for parent in doomed:
            doomed += [other for other, s in self.sessions.items() if s.spawned_by == parent]
        assert self.client.delete_session(name).deleted_count == len(doomed)
        self.sessions = {other: s for other, s in self.sessions.items() if other not in doomed}

    def compare(self, name):
        client, session = self.client, self.sessions.get(name)
        if session is None:
            with fails(sessiondb.NotFound):
                client.get_session(name)
            return
        last, offset = self.random.randint(1, 8), self.random.randint(0, 3)
        assert ids(client.list_messages(name, last=last, page_size=3)) == session.live[-last:]
        assert ids(client.list_messages(name, view="log", offset=offset)) == session.log[offset:]
        alive = sorted((key for key, end in session.values.items() if end > self.now), reverse=True)
        assert [tuple(v.key) for v in client.list_values(session_id=name, reverse=True)] == alive

    def compare_everything(self):
        def age(name):
            return -self.sessions[name].updated, -self.sessions[name].created

        reclaim_all(self.client)
        assert ids(self.client.list_sessions()) == sorted(self.sessions, key=age)
        held = {text for session in self.sessions.values() for text in session.log}
        assert self.client.get_stats().messages == len(held)
        assert list(self.client.check().faults) == []


@pytest.mark.parametrize("seed", range(2))
def test_the_store_agrees_with_the_model(request, client, clock, seed):
    # Each transport gets other histories.
    model = Model(client, clock, f"{seed} {request.node.callspec.id}")
    for _ in range(6):
        for _ in range(30):
            model.step()
        model.compare_everything()
