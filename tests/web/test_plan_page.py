from tests.cli.test_tasks import SHOWN_OF_WORK, put_to_work
from tests.web.site import HOSTILE


def test_it_shows_holders_blocked_tasks_unknown_steps_and_waiting_approvals(site, db, clock):
    put_to_work(db, clock)

    page = site.words("session-plan", id="s1")

    assert [each for each in SHOWN_OF_WORK if each not in page] == []


def test_what_workers_write_stays_text(site, db):
    x = HOSTILE
    db.create_session(session_id="s")
    db.save_tasks("s", {"tasks": [{"id": x, "result": x}, {"id": "2", "depends_on": x}]})
    db.claim_task("s", holder=x)
    db.acquire_lease(x, session_id="s", holder=x)
    db.begin_step("s", x, name=x, arguments=x, holder=x)
    db.request_stop(None, session_id="s", reason=x)

    page = site.get("session-plan", id="s").text

    assert "&lt;script&gt;alert" in page
    assert [
        each for each in ("<script>alert", "<img src=x", "\x1b", "\u202e") if each in page
    ] == []
