import random
import re

import sessiondb
from sessiondb import types
from sessiondb_engine.domains.lessons import limits
from tests.support.helpers import fails, ids, moment

HEADING = "## Cross-Session Learning\n"


def succeed(client, task="fix login bug", approach="check expiry", **options):
    return client.learn_from_outcome(task, approach, True, **options).insight


def given_insights(client, clock, *contents, confidence=0.9):
    fresh = {"confidence": confidence, "last_used_at": clock.now}
    client.import_lessons({"insights": [{"id": c, "content": c, **fresh} for c in contents]})


def relevant(client, task, **options):
    return [(hit.insight.id, hit.score) for hit in client.list_relevant_insights(task, **options)]


def test_a_success_is_learned_reinforced_and_decayed(client, clock):
    first = succeed(client, tools_used=["grep"], files_modified=["a.py"])
    assert first.content == "For task 'fix login bug': check expiry (tools: grep)"
    assert (first.category, first.language, first.confidence) == ("tool_usage", "python", 0.6)
    assert moment(first.created_at) == moment(first.last_used_at) == clock.now

    clock.advance(hours=1)
    again = succeed(client, "Fix the login bug.", "check  the expiry", tools_used=["rg"])

    assert (again.id, again.content) == ("insight-1", first.content)
    assert (again.success_count, again.confidence) == (2, 0.65)
    assert (again.created_at, moment(again.last_used_at)) == (first.created_at, clock.now)
    assert client.decay_lessons(0.5).avg_confidence == 0.325
    assert client.decay_lessons(0) == types.LessonStats(
        scope="default", insight_count=1, avg_confidence=0.01
    )


def test_confidence_rises_in_exact_steps_up_to_one(client):
    steps = [succeed(client).confidence for _ in range(10)]

    assert steps == [0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1, 1]


def test_lessons_that_share_only_common_words_stay_apart(client):
    login = succeed(client, "fix the login bug", "check token expiry")
    parser = succeed(client, "fix the parser bug", "guard empty input")

    assert (login.success_count, parser.success_count) == (1, 1)
    for task, own, other in (("parser", parser, login), ("login", login, parser)):
        assert relevant(client, f"fix the {task} bug")[0][0] == own.id
        text = client.build_session_primer(f"fix the {task} bug", max_tokens=500).text
        assert own.content in text
        assert other.content not in text
    short = succeed(client, "fix CI on Go", "pin it")
    assert short.content in client.build_session_primer("CI is red", max_tokens=500).text
    assert client.build_session_primer("fix the cache bug", max_tokens=500).text == HEADING


def test_only_the_same_task_and_approach_are_merged(embedded):
    db = embedded.connect()
    lessons = [
        ("convert json to yaml", "run the script"),
        ("convert yaml to json", "run the script"),
        ("convert json to yaml", "do not run the script"),
        ("convert json to yaml", "write a parser"),
        ("convert json", "run the script"),
        ("port to C++", "go"),
        ("port to C#", "go"),
        ("v1", "x != 0"),
        ("v1", "x = 0"),
        ("v2", "x = 0"),
        ("clean", "git branch -d"),
        ("clean", "git branch -D"),
        ("clean", "choose plan A"),
        ("clean", "choose plan"),
        ("修复登录错误", "检查令牌"),
        ("修复解析错误", "检查令牌"),
    ]

    for count in (1, 2):
        assert {succeed(db, *each).success_count for each in lessons} == {count}


def test_a_primer_with_a_budget_ranks_by_rare_words_and_always_fits(client):
    for n in range(6):
        succeed(client, f"deploy service s{n}00", "roll it out slowly")
    rare = succeed(client, "rotate certificates", "reload\nthe proxy")
    client.learn_convention("wrap errors")
    client.learn_convention("keep a certificate out of git")
    client.record_failure("certificate expired", resolution="renew it")
    client.record_failure("disk full", resolution="prune")

    def primer(max_tokens, **options):
        task = "deploy the service with a rotated certificate"
        return client.build_session_primer(task, max_tokens=max_tokens, **options)

    assert primer(65).text.splitlines() == [
        HEADING.strip(),
        "",
        "### Relevant Insights",
        f"- {' '.join(rare.content.split())} (confidence: 0.6)",
        "",
        "### Conventions",
        "- keep a certificate out of git",
        "- wrap errors",
        "",
        "### Known Pitfalls",
        "- certificate expired: renew it",
    ]
    assert (primer(1_000).omitted_count, primer(7).omitted_count) == (0, 4)
    assert "disk full" in primer(1_000, include_unrelated=True).text
    for budget in range(7, 70, 9):
        assert len(primer(budget).text) // 4 == primer(budget).tokens <= budget
    with fails(sessiondb.FailedPrecondition, "BUDGET_TOO_SMALL"):
        primer(2)
    with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
        primer(0)


def test_a_primer_with_a_budget_knows_endings_that_change_a_word(embedded):
    db = embedded.connect()
    forms = [
        ("query", "queries", "querying"),
        ("retry", "retried"),
        ("cookie", "cookies"),
        ("deploy", "deploys"),
        ("log", "logging", "logged"),
        ("fill", "filling"),
        ("file", "filing"),
    ]
    for word in (word for each in forms for word in each):
        db.record_failure(word)

    for each in forms:
        for word in each:
            lines = db.build_session_primer(word, max_tokens=500).text.splitlines()
            assert lines[3:] == [f"- {form}" for form in each]


def test_category_and_language(client):
    categories = {
        "Always SKIP the cache": "avoidance",
        "don\u2019t use it": "avoidance",
        "Prefer tables": "preference",
        "it uses a lock": "preference",
        "because the user said so": "approach",
    }
    for approach, category in categories.items():
        assert succeed(client, approach=approach, scope=approach).category == category
    languages = {
        "a.md b.md c.rs": "rust",
        "a.tsx b.go c.go d.ts": "typescript",
        "a.rb b.jsx c.js": "javascript",
        "go x.py/Makefile": "generic",
    }
    for files, language in languages.items():
        assert succeed(client, files_modified=files.split(), scope=files).language == language


def test_a_failed_outcome_is_counted_and_can_be_resolved(client, clock):
    first = client.learn_from_outcome("ship", "force push", False, files_modified=["a.go"])
    clock.advance(days=1)
    again = client.learn_from_outcome("ship", "force push", False).failure_pattern

    assert not first.HasField("insight")
    assert (again.id, again.pattern) == ("failure-1", "Failed: ship with approach: force push")
    assert (again.context, again.language, again.occurrences) == ("ship", "go", 2)
    assert moment(again.last_seen_at) == clock.now
    assert client.record_failure(again.pattern, resolution="rebase").id == again.id


def test_a_repeated_convention_gains_examples_and_keeps_its_source(client):
    first = client.learn_convention("wrap errors", examples=["a"], source="review")
    client.learn_convention("Wrap errors")
    again = client.learn_convention("wrap errors", examples=["b", "a", "b"], source="lint")

    assert (first.confidence, first.applied_count) == (0.7, 1)
    assert (again.confidence, again.applied_count, again.source) == (0.75, 2, "review")
    assert again.examples == ["a", "b"]
    assert ids(client.list_conventions(page_size=1)) == ["conv-1", "conv-2"]


def test_a_repeated_failure_keeps_its_first_context_and_latest_resolution(client):
    pattern = "x" * 5_000
    client.record_failure(pattern, context="first", resolution="old")
    client.record_failure(pattern, context="second", resolution="new")
    last = client.record_failure(pattern)

    assert (last.id, last.context, last.resolution) == ("fail-1", "first", "new")
    assert (last.occurrences, last.language) == (3, "")
    assert client.record_failure(pattern + "y").occurrences == 1


def test_relevance_falls_with_time_and_reading_changes_nothing(client, clock):
    content = "Check token expiry during login"
    given_insights(client, clock, content)
    before = client.export_lessons()

    clock.advance(days=-1)
    assert relevant(client, "repair login token refresh") == [(content, 0.72)]
    clock.advance(days=31)
    assert relevant(client, "repair login token refresh") == [(content, 0.62)]
    assert client.export_lessons() == before


def test_unrelated_insights_come_only_on_request(client):
    succeed(client, tools_used=["grep"])

    assert relevant(client, "a task for tools") == []
    assert client.build_session_primer("a task for tools").text == HEADING
    assert relevant(client, "", include_unrelated=True) == [("insight-1", 0.38)]
    assert "check expiry" in client.build_session_primer("", include_unrelated=True).text


def test_the_primer_takes_weaker_insights_than_the_list(client):
    client.import_lessons({"insights": [{"content": "faint", "confidence": 0.0}]})
    five, ten = ("faint" + " other" * others for others in (4, 9))

    assert relevant(client, five) == []
    assert "faint" in client.build_session_primer(five).text
    assert "faint" not in client.build_session_primer(ten).text


def test_words_in_any_script(client, clock):
    contents = ["Straße prüfen", "数据库锁定", "データベース", "로그인 오류", "हिन्दी पाठ", "猫 db"]
    given_insights(client, clock, *contents)
    queries = ["STRASSE", "修复数据库", "ﾍﾞｰｽ", "로그인을", "हिन्दी", "猫"]

    for query, content in zip(queries, contents, strict=True):
        assert [name for name, _ in relevant(client, query)] == [content]
    assert relevant(client, "db prü 数") == []


def test_ranking_agrees_with_a_scan_of_everything(client, clock):
    chance = random.Random(4)
    vocabulary = [f"word{n}" for n in range(12)]
    texts = [f"{n} " + " ".join(chance.choices(vocabulary, k=3)) for n in range(40)]
    given_insights(client, clock, *texts)

    for _ in range(10):
        query = chance.choices(vocabulary, k=4)
        shared = {text: sum(word in text.split() for word in query) for text in texts}
        expected = sorted(filter(shared.get, texts), key=lambda text: -shared[text])
        for limit, count in ((0, 10), (-1, 10), (25, 25)):
            found = relevant(client, " ".join(query), limit=limit, page_size=7)
            assert [name for name, _ in found] == expected[:count]


def test_failures_match_on_more_than_a_fifth_of_the_words(client):
    locked = client.record_failure("database locked")
    client.record_failure("timeout", context="database migration")
    timeout = client.record_failure("timeout")
    full = client.record_failure("database full")

    found = client.list_failure_resolutions("the database is locked", page_size=1)

    assert list(found) == [timeout, locked, full]
    assert list(client.list_failure_resolutions("one two three four database")) == []
    assert list(client.list_failure_resolutions("")) == []


def test_the_primer(client):
    client.learn_convention("wrap errors")
    conventions = "\n### Conventions\n- wrap errors\n"
    assert client.build_session_primer("login").text == HEADING + conventions

    for n in range(6):
        succeed(client, f"login case{n}")
    client.record_failure("unresolved")
    client.record_failure("disk full", resolution="prune")
    text = client.build_session_primer("login").text

    insights = [f"- For task 'login case{n}': check expiry (confidence: 0.6)\n" for n in range(5)]
    pitfalls = "\n### Known Pitfalls\n- disk full: prune\n"
    assert text == f"{HEADING}\n### Relevant Insights\n{''.join(insights)}{conventions}{pitfalls}"


def test_decay_can_be_limited_to_idle_insights(client, clock):
    succeed(client, "old work")
    client.learn_convention("wrap errors")
    clock.advance(seconds=60)
    succeed(client, "new thing")

    def confidences():
        lessons = client.export_lessons()
        return [each.confidence for each in (*lessons.insights, *lessons.conventions)]

    assert client.decay_lessons(0.5, min_idle_seconds=60).avg_confidence == 0.45
    assert confidences() == [0.3, 0.6, 0.7]
    client.decay_lessons(0.1)
    assert confidences() == [0.03, 0.06, 0.07]


def test_scopes_are_separate_and_outlive_sessions(client, sid):
    client.learn_convention("one", scope="a")
    client.record_failure("two", scope="ab")
    client.learn_convention("three", scope="emptied")
    client.import_lessons({}, scope="emptied", replace=True)
    client.delete_session(sid)

    scopes = client.list_lesson_scopes(page_size=1)

    counts = [(each.scope, each.convention_count, each.failure_count) for each in scopes]
    assert counts == [("a", 1, 0), ("ab", 0, 1)]
    assert client.get_lesson_stats() == types.LessonStats(scope="default")
    assert client.learn_convention("three", scope="emptied").id == "conv-2"


def test_import_replaces_keeps_ids_and_renames_repeats(client):
    succeed(client)
    given = ["conv-3", "conv-3", "", "conv-4", "conv-9"]

    lessons = {"conventions": [{"id": id, "rule": "r"} for id in given]}
    with fails(sessiondb.AlreadyExists, match="already has lessons"):
        client.import_lessons(lessons)

    stats = client.import_lessons(lessons, replace=True)

    assert (stats.insight_count, stats.convention_count) == (0, 5)
    assert relevant(client, "login") == []
    assert ids(client.list_conventions()) == ["conv-3", "conv-5", "conv-6", "conv-4", "conv-9"]
    assert client.learn_convention("new").id == "conv-10"
    assert client.learn_convention("r").id == "conv-3"
    client.import_lessons(client.export_lessons(), scope="copy")
    assert client.export_lessons(scope="copy") == client.export_lessons()


def test_bad_input_is_named_and_changes_nothing(client):
    client.import_lessons({"failure_patterns": [{"pattern": "p", "occurrences": 2**63 - 1}]})
    before = client.export_lessons()
    nan, never = float("nan"), types.Insight(last_used_at={"seconds": 2**60})

    def importing(insight):
        return lambda: client.import_lessons({"insights": [{}, insight]}, replace=True)

    calls = [
        ("task", lambda: succeed(client, " ")),
        ("tools_used[1]", lambda: succeed(client, tools_used=["a", ""])),
        ("rule", lambda: client.learn_convention("")),
        ("pattern", lambda: client.record_failure("\n")),
        ("occurrences", lambda: client.record_failure("p")),
        *(("factor", lambda bad=bad: client.decay_lessons(bad)) for bad in (-0.1, 1.1, nan)),
        ("min_idle_seconds", lambda: client.decay_lessons(1, min_idle_seconds=nan)),
        ("lessons", lambda: client.import_lessons(None)),
        ("insights[1].confidence", importing({"confidence": nan})),
        ("insights[1].confidence", importing({"confidence": float("inf")})),
        ("insights[1].success_count", importing({"success_count": -1})),
        ("insights[1].last_used_at", importing(never)),
    ]
    for field, call in calls:
        with fails(sessiondb.InvalidArgument, match=re.escape(field)):
            call()
    assert client.export_lessons() == before


def test_limits(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LESSONS_PER_SCOPE", 2)
    longest = "x" * limits.MAX_LESSON_TEXT_BYTES
    client.learn_convention(longest)
    calls = [
        lambda: client.learn_convention(longest + "x"),
        lambda: client.learn_convention(longest, examples=["x" * limits.MAX_EXAMPLES_BYTES]),
        lambda: client.learn_convention("r", scope="s" * (limits.MAX_SCOPE_NAME_BYTES + 1)),
        lambda: client.build_session_primer("x" * (limits.MAX_QUERY_BYTES + 1)),
        lambda: client.import_lessons({"insights": [{}, {}, {}]}, replace=True),
    ]
    for call in calls:
        with fails(sessiondb.LimitExceeded, "TOO_LARGE"):
            call()

    client.record_failure("second")
    with fails(sessiondb.LimitExceeded, match="another scope"):
        client.record_failure("third")
    assert client.record_failure("second").occurrences == 2


def test_changes_reach_hooks_and_the_feed_without_their_text(store, client):
    changes = []
    store.holder.add_hook("lessons_changed", lambda txn, change: changes.append(change))

    first = client.learn_convention("secret", scope="web", request_id="r")
    client.learn_convention("secret", scope="web", request_id="r")
    second = client.learn_convention("secret", scope="web")
    client.decay_lessons(1, scope="web")

    sides = [(list(c.old.conventions), list(c.new.conventions)) for c in changes]
    assert sides == [([], [first]), ([first], [second])]
    page = client.read_events(from_oldest=True)
    assert [event.scope for event in page.events] == ["web", "web"]
    assert b"secret" not in page.SerializeToString()
