from concurrent.futures import ThreadPoolExecutor

import sessiondb
from sessiondb import types
from tests.support.helpers import fails, moment, say
from tests.support.stores import START


def test_there_is_one_main_session_however_many_ask(client):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: client.ensure_main(), range(8))

    assert (first.kind, first.title, first.hidden) == ("main", "main", False)
    assert others == [first] * 7
    client.delete_session(first.id)
    assert client.ensure_main().id != first.id


def test_main_survives_a_rename_and_is_unhidden_without_a_bump(client, clock):
    main = client.update_session(client.ensure_main().id, title="home", hidden=True)
    clock.advance(minutes=1)

    again = client.ensure_main()

    assert (again.id, again.title, again.hidden) == (main.id, "home", False)
    assert moment(again.updated_at) == START


def test_a_worker_belongs_to_the_project_that_it_was_created_with(client, clock):
    client.set_critic(client.ensure_main().id, {"enabled": True, "max_iterations": 2, "status": 2})

    worker = client.ensure_worker(" shop ")

    assert (worker.kind, worker.title, worker.hidden) == ("worker", "worker:shop", True)
    assert (worker.project_id, worker.critic.max_iterations) == ("shop", 2)
    assert worker.critic.status == types.CRITIC_STATUS_IDLE
    client.update_session(worker.id, title="renamed", project_id="other", hidden=False)
    clock.advance(minutes=1)
    again = client.ensure_worker("shop")
    assert (again.id, again.hidden, moment(again.updated_at)) == (worker.id, True, START)
    assert client.ensure_worker("other").id != worker.id
    with fails(sessiondb.InvalidArgument, match="project_id is blank"):
        client.ensure_worker(" ")


def test_the_first_worker_created_by_hand_is_the_projects_own(client):
    first, _ = (client.create_session(kind="worker", title="worker:shop") for _ in range(2))

    assert client.ensure_worker("shop").id == first.id


def test_latest_skips_archived_sessions_and_ignores_pins(client, clock):
    with fails(sessiondb.NotFound, "SESSION_NOT_FOUND"):
        client.get_latest_session()
    for name, change in [
        ("a", {"pinned": True}),
        ("b", {}),
        ("c", {"hidden": True}),
        ("d", {"archived": True}),
    ]:
        clock.advance(minutes=1)
        client.update_session(client.create_session(session_id=name).id, **change)

    assert client.get_latest_session().id == "b"
    assert client.get_latest_session(include_hidden=True).id == "c"
    clock.advance(minutes=1)
    say(client, "a", "hello")
    assert client.get_latest_session().id == "a"
