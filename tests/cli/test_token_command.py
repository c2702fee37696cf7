import pytest

import sessiondb


def test_create_prints_only_the_secret_and_list_never_does(run, db):
    created = run("token", "create", "wall", "--role", "monitor", "--namespace", "a",
                  "--namespace", "b", "--redact", "working-dir")  # fmt: skip

    secret = created.stdout.removesuffix("\n")
    token = db.verify_token(secret)
    assert f"{token.id} (wall: monitor in a, b)" in created.stderr
    listed = run("token", "list").stdout.splitlines()[1].split()
    assert listed == [token.id, "2026-05-01", "09:00", "monitor", "a,b", "working-dir", "wall"]
    assert secret not in run("token", "list", "--json").output


def test_revoke_takes_an_id_or_a_name_that_is_clear(run, db):
    first, second = (run.json("token", "create", "ci", "--role", "write") for _ in range(2))

    assert second["id"] in run("token", "revoke", "ci", status=1).stderr
    assert first["secret"] not in run("token", "revoke", first["secret"], status=1).output
    assert run.json("token", "revoke", first["id"])["id"] == first["id"]
    assert second["id"] in run("token", "revoke", "ci").stderr

    assert run.json("token", "list") == {"tokens": []}
    with pytest.raises(sessiondb.Unauthenticated):
        db.verify_token(second["secret"])


def test_a_token_in_the_environment_does_not_hinder_an_embedded_command(run):
    assert run.json("stats", env={"SESSIONDB_TOKEN": "x", "SESSIONDB_CA": "y"})["sessions"] == 0


def test_a_token_can_be_given_an_end(run):
    def create(expires, **options):
        return run("token", "create", "ci", "--role", "read", "--expires", expires, **options)

    assert "until 2099-01-02 03:04" in create("2099-01-02T03:04").stderr
    assert "2099-01-02 03:04" in run("token", "list").stdout
    assert "until" in create("90d").stderr
    assert "already passed" in create("2020-01-01", status=1).stderr
    for bad in ("soon", "0d", "999999999w", "9999999d"):
        assert "not a time" in create(bad, status=2).stderr


def test_no_lasting_token_is_left_by_a_server_that_ignores_the_expiry(run, db, monkeypatch):
    create = type(db).create_token

    def as_the_first_release(*arguments, expires_at, **fields):
        return create(*arguments, **fields)

    monkeypatch.setattr(type(db), "create_token", as_the_first_release)

    refused = run("token", "create", "ci", "--role", "read", "--expires", "30s", status=1)

    assert ("too old" in refused.stderr, refused.stdout) == (True, "")
    assert list(db.list_tokens()) == []
