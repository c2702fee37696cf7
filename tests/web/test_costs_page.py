"""Periods, sources, and the figures that Costs and Sessions share."""

import re

from tests.web.site import words


def spend(db, session_id, day, cost, **fields):
    db.create_session(session_id=session_id, title=session_id.title(), **fields)
    db.record_usage(session_id, input_tokens=1, cost_usd=cost, timestamp=f"{day}T12:00:00Z")


def test_any_period_and_source_can_be_chosen_and_what_is_left_out_is_named(site, db):
    spend(db, "old", "2023-02-01", 7, labels={"source": "codex"})
    spend(db, "new", "2026-04-01", 2, labels={"source": "chat"})

    everything = site.get("costs")

    assert re.search(r"\$9.00.*By week 2023-02-01 to 2026-04-01.*2023-02-01 1", words(everything))
    year = words(site.follow(everything, "365 days"))
    assert re.search(r"Outside these days: 1 call, 1 tokens, \$7.00.*Cost \$2.00.*By day", year)
    assert "Old" not in year
    february = site.words("costs", **{"from": "2023-02-01", "to": "2023-02-28"})
    assert re.search(r"Cost \$7.00.*2023-02-01 to 2023-02-28.*Old 100%", february)
    codex = words(site.follow(everything, "codex"))
    assert "Cost $7.00" in codex
    assert "New" not in codex
    assert "No spend matches" in site.words("costs", source="codex", to="2020-01-01")
    assert "By year" in site.words("costs", **{"from": "0001-01-01", "to": "9999-12-30"})
    assert "Cost $7.00" in site.words("session-costs", id="old", days=30)
    assert "Give a day" in site.words("costs", 400, to="May")
    assert "no later than" in site.words("costs", 400, **{"from": "2026-02-01", "to": "2026-01-01"})


def test_a_session_costs_the_same_on_every_page(site, db):
    spend(db, "parent", "2026-04-01", 1)
    spend(db, "single", "2026-04-01", 5)
    for helper in ("kept", "gone"):
        spend(db, helper, "2026-04-02", 3, spawned_by="parent", hidden=True)
    db.delete_session("gone")

    listed = site.words("sessions", sort="cost")

    assert re.search(r"Cost with subagents .*Parent 0 \$7.00.*Single 0 \$5.00", listed)
    assert re.search(r"with subagents .*Parent 58% 3 \$7.00 Single", site.words("costs"))
    assert "Cost with subagents $7.00" in site.words("session-costs", id="parent")
    assert re.search(r"Cost \$7.00 3 tokens, with subagents", site.words("session", id="parent"))


def test_the_project_that_the_list_shows_filters_it(site, db):
    db.create_session(title="Imported", labels={"cwd": "/src/shop/"})
    db.create_session(title="Named", project_id="shop")
    db.create_session(title="Unrelated", labels={"cwd": "/src/till"})

    for page in (site.get("sessions", project="shop"), site.follow(site.get("sessions"), "shop")):
        assert set(re.findall("Imported|Named|Unrelated", words(page))) == {"Imported", "Named"}
