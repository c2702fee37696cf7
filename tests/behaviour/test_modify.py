from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from tests.support.helpers import fails


def test_a_change_is_run_again_on_top_of_the_writer_that_came_first(store, client, sid):
    def add_mine(tasks):
        if not tasks.tasks:
            store.holder.add_task(sid, "theirs")
        tasks.tasks.add(id=tasks.next_task_id, title="mine")

    saved = client.modify_tasks(sid, add_mine)

    assert [(task.id, task.title) for task in saved.tasks] == [("1", "theirs"), ("2", "mine")]


def test_concurrent_changes_all_count(client, sid):
    def count(goal):
        goal.auto_continue_count += 1

    client.set_goal(sid, {"description": "g"})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: client.modify_goal(sid, count), range(12)))

    assert client.get_session(sid).goal.auto_continue_count == 12


def test_with_nothing_to_change_the_function_is_not_called(client, sid):
    session = client.get_session(sid)

    assert client.modify_goal(sid, pytest.fail) == client.modify_critic(sid, pytest.fail) == session
    assert client.modify_tasks(sid, lambda tasks: None).revision == 0


def test_a_replacement_is_normalised_and_leaves_the_queue_alone(client, sid):
    client.set_critic(sid, {"enabled": True})
    client.push_critic_feedback(sid, "waiting")

    critic = client.modify_critic(sid, lambda _: {"max_iterations": 99, "status": "bogus"}).critic

    assert (critic.enabled, critic.max_iterations, critic.pending_feedback) == (False, 5, "waiting")


def test_a_change_that_always_loses_ends_in_a_conflict(store, sid):
    def lose(tasks):
        store.holder.save_tasks(sid, {})
        tasks.plan.goal = "never saved"

    with fails(sessiondb.Conflict):
        store.connect(timeout_seconds=1).modify_tasks(sid, lose)
