"""Transcripts in hundreds of pieces, from pops and log_only messages, and the forks of them."""

import random
from dataclasses import dataclass, field

import pytest

from tests.support.helpers import ids, reclaim_all, user


def striped(db, session_id, pairs):
    """Returns the id of the last message. Each log_only one splits the live view."""
    messages = [user("shown"), user("hidden", log_only=True)] * pairs + [user("last")]
    return db.append_messages(session_id, messages).receipts[-1].id


def rows_added(db, work):
    before = db.check().checked_rows
    work()
    return db.check().checked_rows - before


def test_a_fork_stores_no_more_for_a_parent_in_more_pieces(embedded):
    db = embedded.connect()

    def cost_of_fork(pairs):
        parent = db.create_session().id
        last = striped(db, parent, pairs)
        return rows_added(db, lambda: db.fork_from_message(parent, last))

    assert cost_of_fork(30 + 16 * 30) == cost_of_fork(30)


def test_a_chain_of_forks_grows_in_a_straight_line(embedded):
    db = embedded.connect()
    chain = [db.create_session().id]

    def lengthen():
        for _ in range(32):
            last = db.append_messages(chain[-1], [user("a"), user("b")]).receipts[-1].id
            chain.append(db.fork_from_message(chain[-1], last).id)

    _, second, third = (rows_added(db, lengthen) for _ in range(3))

    assert third == second
    assert len(list(db.list_messages(chain[-1]))) == 2 * 96


@dataclass
class Expected:
    log: list = field(default_factory=list)
    live: list = field(default_factory=list)


class Model:
    """Ids that begin with `h` are log_only."""

    def __init__(self, db, seed):
        self.db, self.random = db, random.Random(seed)
        self.sessions, self.seqs = {}, {}

    def step(self):
        if not self.sessions:
            self.sessions[self.db.create_session().id] = Expected()
        name = self.random.choice(list(self.sessions))
        actions = {
            self.append: 5,
            self.pop_and_append: 3,
            self.pop: 3,
            self.replace: 2,
            self.fork: 4,
            self.delete: len(self.sessions) - 1,
            self.rewrite: 0.3,
            self.clear: 0.3,
        }
        self.random.choices(list(actions), list(actions.values()))[0](name, self.sessions[name])
        for name in self.random.sample(list(self.sessions), min(1, len(self.sessions))):
            self.compare(name, self.sessions[name])

    def new(self, count, hidden_share=0.0):
        names = [
            f"{'h' if self.random.random() < hidden_share else 'm'}{len(self.seqs) + n}"
            for n in range(count)
        ]
        self.seqs |= dict.fromkeys(names, 0)
        return names, [user("needle", id=name, log_only=name[0] == "h") for name in names]

    def note(self, response):
        self.seqs |= {receipt.id: receipt.seq for receipt in response.receipts}

    def append(self, name, expected):
        names, messages = self.new(self.random.randint(1, 150), hidden_share=0.4)
        self.note(self.db.append_messages(name, messages))
        expected.log += names
        expected.live += (each for each in names if each[0] == "m")

    def pop_and_append(self, name, expected):
        results = []
        with self.db.batch() as batch:
            for _ in range(self.random.randint(1, 40)):
                names, messages = self.new(2)
                results.append(batch.append_messages(name, messages))
                batch.pop_message(name)
                expected.log += names
                expected.live += names[:1]
        for result in results:
            self.note(result.result())

    def pop(self, name, expected):
        with self.db.batch() as batch:
            for _ in range(min(len(expected.live), self.random.randint(1, 60))):
                batch.pop_message(name)
                expected.live.pop()

    def replace(self, name, expected):
        if expected.live:
            index, (names, messages) = self.random.randrange(len(expected.live)), self.new(1)
            self.note(self.db.replace_messages(name, [expected.live[index]], messages))
            expected.live[index : index + 1] = names
            expected.log += names

    def fork(self, name, expected):
        if expected.log:
            last = self.random.choice(self.random.choice([expected.log, expected.log[-5:]]))
            view = expected.live if last in expected.live else expected.log
            log = view[: view.index(last) + 1]
            fork = self.db.fork_from_message(name, last).id
            self.sessions[fork] = Expected(log, [each for each in log if each[0] == "m"])

    def delete(self, name, expected):
        self.db.delete_session(name)
        del self.sessions[name]

    def rewrite(self, name, expected):
        names, messages = self.new(2)
        self.note(self.db.rewrite_messages(name, messages))
        expected.log, expected.live = names, list(names)

    def clear(self, name, expected):
        self.db.clear_messages(name)
        expected.live = []

    def compare(self, name, expected):
        for view, wanted in (("live", expected.live), ("log", expected.log)):
            assert ids(self.db.list_messages(name, view=view, page_size=70)) == wanted
            seq = self.random.randint(0, max(map(self.seqs.get, wanted), default=0))
            start = max(
                (n + 1 for n, each in enumerate(wanted) if self.seqs[each] <= seq), default=0
            )
            assert ids(self.db.list_messages(name, view=view, after_seq=seq)) == wanted[start:]
        asked = self.random.sample(list(self.seqs), min(30, len(self.seqs)))
        found = self.db.find_message_ids(name, asked).message_ids
        assert list(found) == [each for each in asked if each in expected.log]

    def compare_everything(self):
        reclaim_all(self.db)
        held = {each for expected in self.sessions.values() for each in expected.log}
        assert self.db.get_stats().messages == len(held)
        assert sorted(hit.message_id for hit in self.db.search_messages("needle")) == sorted(held)
        assert list(self.db.check().faults) == []


@pytest.mark.parametrize("seed", range(2))
def test_they_agree_with_plain_lists(embedded, seed):
    model = Model(embedded.connect(), seed)
    for _ in range(3):
        for _ in range(25):
            model.step()
        model.compare_everything()

    for name in list(model.sessions):
        model.delete(name, None)
        model.compare_everything()
