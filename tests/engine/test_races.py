"""Eight processes at once, on one folder and through one server."""

import subprocess
from contextlib import ExitStack

import pytest

import sessiondb
from tests.support.processes import python, sidecar

PRELUDE = """
import sessiondb, sys
db = sessiondb.connect(sys.argv[1])
db.get_session("s")
print("ready", flush=True)
sys.stdin.read()
"""


@pytest.fixture(params=["embedded", "grpc"])
def target(request, short_path):
    with sessiondb.connect(short_path) as db:
        db.create_session(session_id="s")
    with ExitStack() as stack:
        is_remote = request.param == "grpc"
        yield stack.enter_context(sidecar(short_path)).target if is_remote else short_path
    with sessiondb.connect(short_path) as db:
        assert list(db.check().faults) == []


def race(program, target):
    """Starts eight together, and returns all the words that they print."""
    with ExitStack() as stack:
        racers = [
            stack.enter_context(python(PRELUDE + program, target, stdin=subprocess.PIPE))
            for _ in range(8)
        ]
        assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * 8
        for racer in racers:
            racer.stdin.close()
        words = [word for racer in racers for word in racer.stdout.read().split()]
        assert [racer.wait() for racer in racers] == [0] * 8
    return words


def test_fifty_tasks_each_leave_four_hundred_with_distinct_ids(target):
    with sessiondb.connect(target) as db:
        db.set_plan("s", "g")

        given = race('for _ in range(50): print(db.add_task("s", "t").id)', target)

        assert sorted(map(int, given)) == list(range(1, 401))
        assert [int(task.id) for task in db.get_tasks("s").tasks] == list(range(1, 401))


def test_takers_each_get_different_feedback_and_miss_none(target):
    with sessiondb.connect(target) as db:
        db.set_critic("s", {})
        for number in range(64):
            db.push_critic_feedback("s", str(number))

    taken = race('while text := db.take_pending_critic_feedback("s").feedback: print(text)', target)

    assert sorted(map(int, taken)) == list(range(64))
