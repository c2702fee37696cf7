from tests.cli.commands import Command
from tests.support.helpers import ids


def test_an_erasure_needs_a_yes_and_says_what_went(run, db, embedded, tmp_path):
    team = embedded.connect(namespace="team")
    team.create_session()
    for owner in ("ana", "bo"):
        db.create_session(session_id=owner, owner=owner)

    assert "Pass --yes" in run("erase", "owner", "ana", status=2).stderr
    assert (
        run("erase", "owner", "ana", "-y").stdout == "Erased 1 session, 0 values and 0 lessons.\n"
    )
    assert run.json("erase", "namespace", "team", "--yes") == {"session_count": 1}
    assert (ids(db.list_sessions()), ids(team.list_sessions())) == (["bo"], [])
    assert "no store" in Command(tmp_path / "typo")("erase", "owner", "bo", "-y", status=1).stderr
