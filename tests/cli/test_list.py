import pytest


@pytest.fixture
def filled(db, clock):
    db.create_session(session_id="old", title="日本語", owner="ada", labels={"team": "a=b"})
    clock.advance(minutes=1)
    db.create_session(session_id="helper", kind="subagent", hidden=True, spawned_by="old")
    clock.advance(minutes=1)
    db.create_session(session_id="new", project_id="p")
    db.update_session("new", pinned=True)


@pytest.mark.usefixtures("filled")
def test_the_table_has_the_latest_first(run):
    assert run("list", "--hidden").stdout.splitlines() == [
        "ID      UPDATED           MSGS  TITLE",
        "new     2026-05-01 09:02     0  [pinned] (untitled)",
        "helper  2026-05-01 09:01     0  [subagent] (untitled)",
        "old     2026-05-01 09:00     0  日本語",
    ]


@pytest.mark.usefixtures("filled")
def test_filters(run):
    for options, expected in {
        "": ["new", "old"],
        "--limit 1": ["new"],
        "--owner ada": ["old"],
        "--label team=a=b": ["old"],
        "--project p": ["new"],
        "--not-pinned": ["old"],
        "--archived": [],
        "--forks-of old": [],
        "--kind subagent": ["helper"],
        "--spawned-by old": ["helper"],
    }.items():
        listed = run.json("list", *options.split())["sessions"]
        assert [each["id"] for each in listed] == expected, options


@pytest.mark.usefixtures("filled")
def test_a_table_that_was_cut_says_so(run):
    assert "--limit" in run("list", "-n", 1).stderr
    assert run("list", "-n", 2).stderr == ""


def test_an_empty_list_says_what_to_do(run, db):
    assert "sessiondb import" in run("list").stdout
    db.create_session(hidden=True)
    assert "--hidden" in run("list").stdout
    assert "fewer filters" in run("list", "--owner", "nobody").stdout


def test_a_label_needs_a_value(run):
    assert "NAME=VALUE" in run("list", "--label", "team", status=2).stderr


def test_since_and_until_take_days_times_and_ages(run, db, clock):
    for name in ("first", "second", "third"):
        db.create_session(session_id=name)
        clock.advance(days=1)

    def listed(*options):
        return [each["id"] for each in run.json("list", *options)["sessions"]]

    assert listed("--since", "2026-05-02", "--until", "2026-05-02") == ["second"]
    assert listed("--since", "2026-05-02T11:01+02:00") == ["third"]
    assert listed("--until", "2026-05-02 09:00") == ["first"]
    assert listed("--until", "9999w") == []
    assert "is not a time" in run("list", "--since", "soon", status=2).stderr
    assert "Swap" in run("list", "--until", "2026-01-01", "--since", "2026-02-01", status=2).stderr
