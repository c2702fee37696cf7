"""A first program, with the names that are promised never to change."""

from tests.support.helpers import contents, user


def test_a_session_from_creation_to_deletion(store):
    db, goals = store.connect(), []
    session = db.create_session(title="Fix the parser")
    db.append_messages(session.id, [user("It fails on empty input")])
    db.on_tasks_saved(lambda session_id, tasks: goals.append((session_id, tasks.plan.goal)))
    db.save_tasks(
        session.id, {"plan": {"goal": "Fix it"}, "tasks": [{"id": "1", "title": "Reproduce"}]}
    )
    db.set_critic(session.id, {"enabled": True})
    db.push_critic_feedback(session.id, "Cover empty input")
    assert db.take_pending_critic_feedback(session.id).feedback == "Cover empty input"

    tail = list(db.list_messages(session.id, last=50))
    branch = db.fork_from_message(session.id, tail[0].id)
    db.pop_message(session.id)
    assert contents(db, session.id) == []

    tasks, prompt = db.build_context(branch.id, max_tokens=8000).messages
    assert ("1: Reproduce" in tasks.content, prompt) == (True, tail[0])
    assert not db.compact(branch.id, strategy="tiered", max_tokens=4000).compacted
    db.record_usage(
        branch.id,
        call_id="msg_1",
        phase="repair",
        input_tokens=900,
        output_tokens=80,
        cost_usd=0.004,
    )
    assert db.get_cost(branch.id).total_tokens == 980
    assert db.delete_session(branch.id).deleted_count == 1

    db.close()
    assert goals == [(session.id, "Fix it"), (branch.id, "Fix it")]
