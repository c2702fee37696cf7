"""Codex threads that go on from other rollouts: forks, reverts and subagents."""

import random
from dataclasses import dataclass, field
from itertools import count

import pytest

from sessiondb._transfer import ProblemKind
from tests.importers.test_codex import event, meta, says, wrapped
from tests.importers.transcripts import load, revision, write_lines
from tests.support.helpers import contents


@dataclass
class Thread:
    id: str
    root_id: str
    forked_from: str
    # What each live turn says, and the rollout and ordinal at which it ends.
    turns: list = field(default_factory=list)
    tokens: int = 0
    rollout_id: str = ""


class Codex:
    """Writes rollouts as Codex does, each on a day of its own, and knows the right answers."""

    def __init__(self, folder):
        self.folder, self.threads, self.files = folder, [], {}
        self._numbers = count(1)

    def start(self, parent=None, kept=0):
        name = self._new_id()
        thread = Thread(name, parent.root_id if parent else name, parent and parent.id)
        self.threads.append(thread)
        return self._open(thread, name, parent.turns[:kept] if parent else [])

    def revert(self, thread, kept):
        return self._open(thread, self._new_id(), thread.turns[:kept])

    def turn(self, thread, text, is_compaction=False):
        number = next(self._numbers)
        usage = {"input_tokens": number, "cached_input_tokens": 0}
        call = {"turn_id": f"t{number}", "response_id": f"resp_{number:020}", "usage": usage}
        end = self._write(
            thread,
            event("task_started", turn_id=f"t{number}"),
            wrapped("compacted", message=text) if is_compaction else says("user", text),
            wrapped("token_usage_record", **call),
        )
        thread.turns.append((text, thread.rollout_id, end))
        thread.tokens += number

    def _new_id(self):
        return f"{next(self._numbers):08}-0000-7000-8000-000000000000"

    def _open(self, thread, rollout_id, turns):
        thread.turns, thread.rollout_id = turns, rollout_id
        name = "_".join(dict.fromkeys((thread.id, rollout_id)))
        path = self.folder / f"2026/01/{len(self.files) + 1:02}/rollout-0-{name}.jsonl"
        _, base_id, end = turns[-1] if turns else ("", "", 0)
        base = {"thread_id": base_id, "end_ordinal_exclusive": end} if turns else None
        self.files[rollout_id] = path, end, []
        self._write(thread, meta(thread.id, forked_from_id=thread.forked_from, history_base=base))
        return thread

    def _write(self, thread, *new):
        path, start, lines = self.files[thread.rollout_id]
        lines += new
        write_lines(path, *(each | {"ordinal": n} for n, each in enumerate(lines, start)))
        return start + len(lines)

    def assert_stored_in(self, db):
        for thread in self.threads:
            assert contents(db, thread.id) == [text for text, *_ in thread.turns]
            assert db.get_cost(thread.id).own.total_tokens == thread.tokens
            assert db.get_session(thread.id).root_session_id == thread.root_id


@pytest.mark.parametrize("seed", range(2))
def test_forks_and_reverts_are_exact_in_any_order_and_at_any_time(embedded, db, folder, seed):
    chance, codex = random.Random(seed), Codex(folder / ("sessions", "copied")[seed % 2])
    codex.turn(codex.start(), "first")
    for _ in range(10):
        thread = chance.choice(codex.threads)
        if (choice := chance.random()) < 0.3:
            thread = codex.start(thread, chance.randint(1, len(thread.turns)))
        elif choice < 0.6:
            codex.revert(thread, chance.randrange(len(thread.turns)))
        codex.turn(thread, chance.choice("abc"), is_compaction=chance.random() < 0.2)
        if chance.random() < 0.3:
            assert load(db, folder) == []
    assert load(db, folder) == []
    one_by_one = embedded.connect(namespace="one-by-one")
    for path, *_ in chance.sample(list(codex.files.values()), len(codex.files)):
        assert load(one_by_one, path) == []

    for each in (db, one_by_one):
        codex.assert_stored_in(each)
        before = revision(each)
        assert (load(each, folder, reread=True), revision(each)) == ([], before)


def test_a_missing_file_between_two_reverts_is_reported_and_made_good(db, folder, tmp_path):
    codex = Codex(folder / "sessions")
    thread = codex.start()
    for kept, texts in enumerate(("ab", "cd"), start=1):
        for text in texts:
            codex.turn(thread, text)
        codex.revert(thread, kept)
    codex.turn(thread, "e")
    middle = list(codex.files.values())[1][0]
    middle.rename(tmp_path / "away")

    (problem,) = load(db, folder)
    assert (problem.kind, "was not found" in problem.message) == (ProblemKind.DAMAGED, True)

    (tmp_path / "away").rename(middle)
    assert load(db, folder) == []
    codex.assert_stored_in(db)


def counted(last, total):
    last, total = ({"input_tokens": each, "cached_input_tokens": 0} for each in (last, total))
    return event("token_count", info={"last_token_usage": last, "total_token_usage": total})


def recorded(tokens, turn_id):
    usage = {"input_tokens": tokens, "cached_input_tokens": 0}
    return wrapped("token_usage_record", turn_id=turn_id, response_id="r_" + "a" * 20, usage=usage)


@pytest.mark.parametrize("start", [3, 99], ids=["as spawned", "as migrated"])
def test_a_subagent_is_not_billed_for_its_copy_of_the_parents_count(db, folder, start):
    shared = says("user", "Go"), counted(5, 5)
    write_lines(folder / "a.jsonl", meta("p"), event("task_started", turn_id="t"), *shared)
    header = meta("c", parent_thread_id="p", subagent_history_start_ordinal=start)
    lines = header, *shared, event("task_started", turn_id="u"), counted(2, 7)
    write_lines(folder / "b.jsonl", *(each | {"ordinal": n} for n, each in enumerate(lines)))

    assert load(db, folder) == []

    assert [db.get_cost(each).own.total_tokens for each in "pc"] == [5, 2]


def test_a_turn_that_an_older_codex_added_is_billed(db, file):
    newer = event("task_started", turn_id="t"), says("user", "Go"), recorded(5, "t"), counted(5, 5)
    older = event("task_started", turn_id="u"), says("user", "On"), counted(5, 5), counted(2, 7)

    assert load(db, write_lines(file, meta(), *newer, *older)) == []

    assert db.get_cost("c1").own.total_tokens == 7


def test_a_rollback_counts_a_prompt_that_was_typed_in_tags(db, file):
    texts = "<task>One</task>", "Two", "<task>Three</task>"
    turns = [each for t in texts for each in (says("user", t), event("user_message", message=t))]

    load(db, write_lines(file, meta(), *turns, event("thread_rolled_back", num_turns=1)))

    assert contents(db, "c1") == ["<task>One</task>", "Two"]
