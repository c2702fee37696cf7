"""A tour of every RPC, over a namespace that holds `n` of everything."""

import random
from datetime import timedelta

from tests.support.helpers import assistant, user

SECRET = "sdb_" + "k3Jd9sLq0Zx7Vb2Nm5Rt8Wy1Pc4Hf6Ga"


def tour(db, n, clock, measure):
    """`measure(name)` is a context manager. What is done outside it only sets the scene."""

    def call(method, *arguments, case="", **fields):
        with measure(f"{method} {case}".strip()):
            answer = getattr(db, method)(*arguments, **fields)
            return list(answer) if method.startswith(("list_", "search")) else answer

    names = [f"n{number}" for number in range(n)]
    for part in (_sessions, _transcripts, _items, _forks, _compaction, _costs, _tasks, _lessons):
        part(db, call, names)
    _batches(db, measure, names)
    for part in (_live, _files, _timeline, _work, _values, _imports, _search, _admin):
        part(db, call, names)
    _deleting(db, call, names, clock)


def _for_each(db, names, method, fields):
    with db.batch() as batch:
        for name in names:
            getattr(batch, method)(**fields(name))


def _messages(names, prefix=""):
    return [user(f"needle {name} " + "hay " * 20, id=prefix + name) for name in names]


def _noise(seed, pieces=1):
    return random.Random(seed).randbytes(8_000 * pieces)


def _sessions(db, call, names):
    call("create_session", session_id="s", owner="ann", labels={"team": "a"})
    for kind, fields in {
        "": lambda name: {"owner": "ann", "labels": {"team": "a", "name": name}},
        "sub": lambda name: {"spawned_by": "s"},
        "own": lambda name: {"owner": name, "labels": {"cwd": f"/{name}/app"}},
    }.items():
        for name in names:
            db.create_session(session_id=kind + name, **fields(name))
            db.append_messages(kind + name, _messages([name]))
    call("get_session", "s")
    call("update_session", "s", title="Title")
    call("ensure_main")
    call("ensure_worker", project_id="p")
    call("get_latest_session", owner="ann")
    call("get_latest_session", owner="", case="of nobody")
    call("set_work_dirs", session_id="s", dirs=[f"/{name}" for name in names])
    call("set_current_dir", session_id="s", dir="/n1")
    call("list_sessions", owner="ann")
    call("list_sessions", project="app", case="of a project")
    call("list_sessions", one_per_label="name", case="one per label")
    call("list_sessions", owner="ann", order="cost", case="by cost")
    call("set_goal", session_id="s", goal={"description": "Finish"})
    call("record_goal_verdict", session_id="s", satisfied=False)
    call("clear_goal", "s")


def _transcripts(db, call, names):
    call("append_messages", "s", _messages(names))
    call("append_messages", "s", _messages(names), case="again")
    call("find_message_ids", session_id="s", message_ids=[*names, *map(str.upper, names)])
    call("estimate_tokens", messages=_messages(names))
    call("replace_messages", session_id="s", message_ids=names, messages=_messages(names, "new "))
    call("pop_message", "s")
    call("clear_messages", "s")
    call("rewrite_messages", session_id="s", messages=_messages(names))
    db.create_session(session_id="pieces")
    pairs = (m for name in names for m in (user(name, id=name), assistant("", log_only=True)))
    call("append_messages", "pieces", list(pairs), case="in pieces")
    for session_id in ("s", "pieces"):
        call("list_messages", session_id, case=session_id)
        call("build_context", session_id, max_tokens=100_000, case=session_id)
        call("load_history", session_id, max_tokens=100_000, case=session_id)
        call("export_session", session_id, case=session_id)


def _items(db, call, names):
    def response(name):
        use = {"type": "tool_use", "id": f"call_{name}", "name": "read", "input": {}}
        usage = {"input_tokens": 5, "output_tokens": 1}
        reply = {"type": "message", "id": f"msg_{name}", "role": "assistant", "model": "m"}
        yield reply | {"content": [use], "usage": usage}
        yield user([{"type": "tool_result", "tool_use_id": use["id"], "content": "ok"}])

    with_ids = [{"type": "message", "id": name, "role": "user", "content": name} for name in names]
    for format, items in {
        "anthropic": [user("Go"), *(item for name in names for item in response(name))],
        "openai_responses": with_ids,
        "claude_code": [{"type": "user", "uuid": name, "message": user(name)} for name in names],
    }.items():
        db.create_session(session_id=format)
        call("append_items", format, items=items, format=format, case=format)
        call("list_items", format, format=format, case=format)
    call(
        "append_items", "openai_responses", items=with_ids, format="openai_responses", case="again"
    )
    call("build_request", "anthropic", "openai_chat", 100_000)


def _forks(db, call, names):
    for name in names:
        db.fork_from_message("s", name, new_session_id=f"fork{name}")
    call("fork_from_message", "s", names[-1], new_session_id="fork")
    call("fork_from_message", "pieces", names[-1], case="pieces")
    db.append_messages("fork", [assistant(f"We decided to use {name}.") for name in names])
    call("list_lineage", "fork")
    call("list_fork_tree", "s")
    call("detect_fork_promotion_candidates", "fork")


def _compaction(db, call, names):
    db.create_session(session_id="long")
    for name in names:
        db.append_messages("long", _messages("abcdefgh", name))
        assert db.compact("long", keep_recent=5).compacted
    call("list_compactions", "long")
    call("list_snapshots", "long")
    db.append_messages("long", _messages(names, "more") + _messages(names, "yet more"))
    for strategy in ("cut", "summarize", "selective", "tiered", "semantic"):
        budget = {} if strategy == "cut" else {"max_tokens": 400}
        assert call("compact", "long", strategy=strategy, **budget, case=strategy).compacted
        call("undo_compaction", "long", case=strategy)
    prepared = call("prepare_compaction", "long", keep_recent=5)
    call("commit_compaction", session_id="long", token=prepared.token, summary="In short")
    for method in ("build_compaction_summary", "score_importance", "summarize_block"):
        call(method, messages=_messages(names))
    call("save_snapshot", session_id="long", summary="So far", anchors=names)
    call("get_snapshot", "long")
    call("resume_session", "long")


def _costs(db, call, names):
    for kind in ("", "sub", "own"):
        for name in names:
            db.record_usage(kind + name, call_id=kind + name, model="m", input_tokens=5)
    for name in names:
        db.record_usage("s", call_id=f"s{name}", model=name, input_tokens=5)
        db.record_tool_call("s", tool_name=name, tool_call_id=name)
        db.record_savings(name, tool_name=name, original_tokens=9, delivered_tokens=1)
    call("record_usage", "s", call_id="one", model="m", input_tokens=5)
    call("get_cost", "s")
    call("set_budget", "s", max_tokens=10**9)
    for by in ("day", "model", "session", "owner"):
        call("list_spend", by=by, case=f"by {by}")
        call("list_spend", by=by, owner="ann", case=f"of an owner by {by}")
    call("list_spend", by="session", first_day="2020-01-01", case="by session in some days")
    call("list_spend", by="model", labels={"team": "a"}, case="of a label")
    call("list_spend", by="call", session_id="s", case="by call")
    call("record_tool_call", "s", tool_name="read", tool_call_id="one")
    call("list_tool_calls", "s")
    call("list_tool_profiles")
    call("list_tool_profiles", session_id="s", case="of a session")
    call("split_budget", tokens=1000, session_id="s")
    call("record_savings", "s", tool_name="read", original_tokens=9, delivered_tokens=1)
    call("get_savings", "s")
    call("list_savings")


def _tasks(db, call, names):
    _for_each(db, names, "set_plan", lambda name: {"session_id": name, "goal": name})
    call("list_sessions_with_plans")
    tasks = [{"id": name, "title": name, "depends_on": ["first"]} for name in names]
    state = {
        "plan": {"goal": "Go", "status": "drafting"},
        "tasks": [{"id": "first", "title": "First"}, *tasks],
    }
    call("save_tasks", "s", state)
    call("set_contract", session_id="s", contract={"goal": "Go", "done_criteria": names})
    for method in ("approve_contract", "propose_plan", "approve_plan", "pause_plan", "resume_plan"):
        call(method, "s")
    last = call("add_task", session_id="s", title="Last", depends_on=names)
    call("update_task", "s", "first", status="completed")
    call("claim_task", "s", holder="me", ttl_seconds=60)
    evidence = {"type": "test_result", "title": "Log", "subject_digest": "old"}
    _for_each(
        db, names, "add_evidence", lambda n: {"session_id": "s", "task_id": n, "evidence": evidence}
    )
    added = call("add_evidence", "s", "first", evidence)
    call("set_proof_state", session_id="s", evidence_id=added.id, proof_state="reported")
    call("mark_stale_evidence", session_id="s", subject_digest="new")
    call("remove_evidence", "s", added.id)
    call("remove_task", "s", last.id)
    for method in ("get_tasks", "format_tasks_for_injection", "get_archive_summary"):
        call(method, "s")
    call("read_events", from_oldest=True, session_id="s", kinds=["tasks_saved"], case="of tasks")
    call("save_tasks", "s", state, case="over its rows")
    db.update_task("s", "first", title="Again")
    call("abort_plan", "s")
    db.save_tasks("s", state)
    call("set_plan", "s", goal="Go on")
    plan = {"goal": "Go", "status": "completed", "auto_continue_enabled": True}
    db.save_tasks(
        "s", {"plan": plan, "tasks": [t | {"depends_on": [], "status": "completed"} for t in tasks]}
    )
    db.update_session("s", automation_consent={"auto_resume": True})
    call("claim_auto_continue", "s")
    call("clear_tasks", "s")


def _lessons(db, call, names):
    words = " ".join(f"word{name}" for name in names)
    for name in names:
        db.learn_from_outcome(task=f"parse word{name}", approach=f"way{name}", success=True)
        db.record_failure(pattern=f"parse word{name}", context=name, resolution="Retry")
        db.learn_convention(rule=f"Rule {name}")
        db.learn_convention(rule="Rule", scope=name)
    call("learn_from_outcome", task=words, approach="Think", success=True, tools_used=names)
    call("learn_convention", rule=words)
    call("record_failure", pattern=words, context=words)
    call("list_relevant_insights", task=words)
    call("list_conventions")
    call("list_failure_resolutions", error_message="parse")
    call("build_session_primer", task=words)
    call("build_session_primer", task=words, max_tokens=5000, case="within a budget")
    call("decay_lessons", factor=0.5)
    call("get_lesson_stats")
    call("list_lesson_scopes")
    lessons = call("export_lessons")
    for insight in lessons.insights:
        insight.id = ""
    call("import_lessons", lessons=lessons, replace=True)


def _live(db, call, names):
    cursor = db.read_live_changes().cursor
    _for_each(db, names, "update_live_state", lambda name: {"session_id": name, "slug": name})
    call("update_live_state", "s", subagents=[{"id": name} for name in names])
    call("get_live_state", "s")
    call("list_live_states")
    call("read_live_changes", case="as a snapshot")
    call("read_live_changes", cursor=cursor, page_size=1000)


def _files(db, call, names):
    for name in names:
        db.track_file(session_id="s", path=name, content_hash="h")
    file = {"session_id": "s", "path": "a.py", "content_hash": "h"}
    call("track_file", **file)
    call("update_tracked_file", session_id="s", path="a.py", context_used_at_send=5)
    call("decide_delivery", **file, size_bytes=100)
    call("record_delivery", **file, strategy="full_fresh", original_tokens=9, delivered_tokens=9)
    call("lookup_file", **file)
    call("peek_file", **file)
    call("estimate_confidence", tokens_since=5, context_window=1000)
    files = call("list_tracked_files", "s")
    call("get_tracker", "s")
    call("import_tracker", session_id="s", files=files, replace=True)
    call("import_tracker", session_id="n0", files=files, case="into an empty one")
    call("resize_tracker", session_id="s", max_files=2)
    call("reset_tracker", "n0")


def _timeline(db, call, names):
    events = [{"id": name, "type": "action", "content": name} for name in names]
    call("import_timeline", session_id="s", events=events)
    call("add_timeline_event", session_id="s", type="action", content="x")
    call("add_action", session_id="s", tool_name="read", target="a.py")
    call("add_decision", session_id="s", decision="x")
    call("add_milestone", session_id="s", description="x")
    call("add_error", session_id="s", error="x")
    call("add_file_change", session_id="s", path="a.py", action="edit")
    call("get_timeline", "s")
    call("list_timeline_events", "s", type="action")
    call("render_timeline", "s", type="action")


def _work(db, call, names):
    db.set_critic("s", {"enabled": True})
    for name in names:
        db.acquire_lease(name, holder="me", ttl_seconds=60)
        db.begin_step("s", name, holder="me", ttl_seconds=60)
        db.push_critic_feedback("s", name)
    lease = call("acquire_lease", "job", holder="me", ttl_seconds=60)
    call("renew_lease", lease=lease)
    call("check_lease", lease=lease)
    call("request_stop", name="job")
    call("list_leases")
    call("list_leases", session_id="s", case="of a session")
    call("release_lease", lease=lease)
    step = call("begin_step", "s", "step", holder="me", ttl_seconds=60)
    call("finish_step", "s", "step", lease=step.lease)
    db.begin_step("s", "asked", needs_approval=True)
    call("resolve_step", session_id="s", step_id="asked", resolution="deny")
    call("get_step", "s", "step")
    call("list_steps", "s")
    call("list_steps", "s", open_only=True, case="that are open")
    call("push_critic_feedback", "s", "More")
    call("list_pending_critic_feedback", "s")
    for _ in names:
        db.take_pending_critic_feedback("s", holder="me", ttl_seconds=60)
    call("list_pending_critic_feedback", "s", case="that is taken")
    taken = call("take_pending_critic_feedback", "s", holder="me", ttl_seconds=60)
    call("acknowledge_critic_feedback", session_id="s", lease=taken.lease)
    call("set_critic", "n0", {"enabled": True})
    review = call("begin_critic_review", "n0", reply="Done", tool_call_ids=names)
    call("record_critic_verdict", session_id="n0", review=review, accepted=True)


def _values(db, call, names):
    for name in names:
        db.put_value(["k", name], name, ttl_seconds=60)
        db.put_value(["long", "x" * 600 + name], name)
        db.put_value(name, name, owner="ann")
        db.put_value(["chunked", name], _noise(name), session_id="s", deduplicate=True)
    call("put_value", "one", "v")
    call(
        "put_value",
        "big",
        _noise("", len(names)),
        session_id="s",
        deduplicate=True,
        case="in chunks",
    )
    call("get_value", "big", session_id="s", case="in chunks")
    call("list_values", prefix=["chunked"], session_id="s", case="in chunks")
    call("delete_values", prefix=["chunked"], session_id="s", case="in chunks")
    call("get_value", "one")
    call("renew_value", "one", ttl_seconds=60)
    call("list_values", prefix=["k"])
    call("list_named_values", names=names, prefix=["k"])
    call("delete_value", "one")
    call("delete_values", prefix=["long"])


def _imports(db, call, names):
    session = {"id": "imported", "spawned_by": "s", "critic": {"enabled": True}}
    feedback = [{"feedback": name} for name in names]
    tasks = {"tasks": [{"id": name, "title": name} for name in names]}
    call(
        "import_session", session=session, messages=_messages(names), tasks=tasks, feedback=feedback
    )
    numbered = [each | {"seq": seq} for seq, each in enumerate(_messages(names), 1)]
    usage = {"calls": 1, "input_tokens": 5}
    db.create_session(session_id="parts")
    for field, parts in {
        "logged_messages": numbered,
        "live_ranges": [{"first_seq": 1, "last_seq": len(names)}],
        "snapshots": [{"summary": name} for name in names],
        "values": [{"key": [name], "data": b"v"} for name in names],
        "tool_calls": [{"tool_name": name, "tool_call_id": f"t{name}"} for name in names],
        "spend": [
            {"call_id": f"c{m}", "day": "2026-01-01", "model": m, "usage": usage} for m in names
        ],
        "steps": db.list_steps("s"),
    }.items():
        call("import_session_parts", session_id="parts", **{field: list(parts)}, case=field)
    call("import_cost", session_id="parts", by_phase=[{"usage": usage}], replace=True)
    by_tool = [{"tool_name": name, "calls": 1, "original_tokens": 2} for name in names]
    call("import_savings", session_id="parts", savings={"by_tool": by_tool})


def _batches(db, measure, names):
    def batch(case, add):
        with measure(f"batch {case}"), db.batch() as requests:
            for name in names:
                add(requests, name)

    def begin(requests, name):
        requests.create_session(session_id=f"new{name}")
        requests.append_messages(f"new{name}", _messages([name]))
        requests.record_usage(f"new{name}", call_id=f"new{name}", model=name, input_tokens=1)

    batch("of new sessions", begin)
    batch("of appends", lambda requests, name: requests.append_messages(name, _messages(["b"])))
    batch("of values", lambda requests, name: requests.put_value(f"b{name}", "v"))
    batch("of reads", lambda requests, name: requests.list_messages(name))


def _search(db, call, names):
    call("search", "needle", owner="nobody", case="that builds the index")
    _for_each(db, names, "append_messages", lambda n: {"session_id": n, "messages": [user("pin")]})
    call("search", "pin", page_size=100, case="that brings the index up to date")
    call("search", "pin", page_size=100)
    call("search_messages", "pin")
    call("search_messages", "pin", owner="ann", case="of an owner")


def _admin(db, call, names):
    for name in names:
        db.create_consumer(name)
        db.put_rule(name, kinds=["value_deleted"], expression="true")
    call("put_rule", "rule", kinds=["value_deleted"], expression="true")
    call("list_rules")
    call("delete_rule", "rule")
    reader = call("create_consumer", "reader", from_oldest=True)
    page = call("read_events", consumer="reader")
    call("acknowledge_events", name="reader", cursor=page.cursor, expected_cursor=reader.cursor)
    call("get_consumer", "reader")
    call("list_consumers")
    call("delete_consumer", "reader")
    for name in names:
        db.delete_consumer(name)
        db.delete_rule(name)
        db.create_token(name=name, secret=SECRET + name, role="read", namespaces=["a"])
    token = call("create_token", name="t", secret=SECRET, role="read", namespaces=["a"])
    call("verify_token", secret=SECRET)
    call("list_tokens")
    call("revoke_token", token_id=token.id)
    call("get_settings")
    call("get_stats")
    call("measure_stats")
    call("set_quota", max_bytes=10**9)
    call("append_messages", "n0", _messages(names, "charged"), case="under a quota")
    assert not call("check").faults


def _deleting(db, call, names, clock):
    call("delete_session", "s")
    call("erase_owner", owner="ann")
    _for_each(db, names, "update_live_state", lambda name: {"session_id": f"own{name}"})
    clock.now += timedelta(hours=2)
    call("sweep_live_states")
    call("reclaim", case="of what has expired")
    call("update_settings", session_retention_seconds=100 * 86_400)
    clock.now += timedelta(days=60)
    call("reclaim", case="of old events")
    assert not db.check().faults
    call("erase_namespace", name="default")
