"""A namespace with something of every kind in it."""

import sessiondb

SESSIONS = ("s", "fork", "sub")


def add_sample_data(db: sessiondb.Client) -> None:
    call = {"id": "c1", "name": "Bash", "arguments": {"command": "pytest"}}
    with db.batch() as batch:
        batch.create_session(session_id="s", title="Fix it", owner="o", labels={"k": "v"})
        batch.create_session(session_id="sub", spawned_by="s")
        batch.append_messages(
            "s",
            [
                {"id": "m1", "role": "user", "content": "It fails on empty input"},
                {"id": "m2", "role": "assistant", "tool_calls": [call]},
                {"id": "m3", "role": "tool", "tool_call_id": "c1", "content": "1 failed\n" * 300},
                *(
                    {"role": role, "content": "We decided to go on"}
                    for role in ("assistant", "user") * 8
                ),
            ],
        )
        batch.fork_from_message("s", "m3", new_session_id="fork")
        batch.set_plan("s", goal="Fix it")
        batch.add_task("s", title="Reproduce")
        batch.add_evidence(
            "s", task_id="1", evidence={"id": "e1", "type": "test_result", "title": "It fails"}
        )
        batch.set_goal("s", {"description": "Green tests"})
        batch.set_critic("s", {"enabled": True})
        batch.push_critic_feedback("s", "Cover empty input")
        batch.save_snapshot("s", summary="So far", anchors=["Use tabs"])
        batch.put_value("k", "v", ttl_seconds=3600)
        batch.put_value("k", "v", session_id="s")
        batch.create_consumer("k", from_oldest=True)
        batch.learn_from_outcome("Fix a parser", "Write the test first", success=True)
        batch.learn_convention("Use tabs", examples=["a.py"])
        batch.record_failure("IndexError", resolution="Check the length")
        batch.add_action("s", "Bash", "pytest", duration_ns=5)
        batch.add_milestone("s", "Reproduced")
        batch.record_usage("s", call_id="c1", model="m", phase="repair", input_tokens=9, cost_usd=1)
        batch.record_tool_call("s", "Bash", tool_call_id="c1", input_tokens=4, duration_ms=2)
        batch.record_savings("s", tool_name="Read", original_tokens=9, delivered_tokens=1)
        batch.track_file("s", "/a.py", "h1")
        batch.set_budget("s", max_tokens=1000)
        batch.update_live_state("s", source="k", model="m", subagents=[{"id": "sub", "slug": "k"}])
