"""Backups and copies through a server."""

import os
import random
import threading

import grpc
import pytest

import sessiondb
from sessiondb_engine.maintenance import backup_file
from sessiondb_proto.v1.backups_pb2 import BackupPiece
from sessiondb_service.grpc import backups
from tests.cli.commands import Command
from tests.server.servers import bearing, reason_of
from tests.support.conditions import eventually

BACKUP = "/sessiondb.v1.BackupService/Backup"


@pytest.fixture
def large(site):
    """More than gRPC's buffers hold, so that the server has to wait for its reader."""
    for number in range(6):
        site.holder.put_value(f"k{number}", random.Random(number).randbytes(2**20))


@pytest.fixture
def begin(site, large):
    """Begins a backup, and returns its stream and its first piece."""
    channels = []

    def start(target, secret=None):
        options = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]
        channels.append(grpc.insecure_channel(target.removeprefix("grpc://"), options))
        stub = channels[-1].unary_stream(BACKUP, response_deserializer=BackupPiece.FromString)
        stream = stub(b"", metadata=secret and bearing(secret), timeout=60)
        return stream, next(stream)

    yield start
    for channel in channels:
        channel.close()


def snapshots_held():
    return sum(thread.name == "sessiondb-backup" for thread in threading.enumerate())


def test_an_admin_backs_up_and_copies_every_namespace(site, tmp_path):
    site.connect(site.path, namespace="team").put_value("k", "theirs")
    target = site.serve(require_token=True)
    run, token = Command(target), ("--token", site.secret("admin", "*"))

    run(*token, "backup", tmp_path / "file")
    Command(tmp_path / "a")("restore", tmp_path / "file")
    Command(tmp_path / "b")("restore", "-", input=run(*token, "backup", "-").stdout_bytes)
    assert not Command().json(*token, "copy", target, tmp_path / "c")["source_changed"]

    for name in "abc":
        with sessiondb.connect(tmp_path / name, namespace="team") as db:
            assert db.get_value("k").data == b"theirs"
            assert list(db.list_tokens()) == list(site.holder.list_tokens())


def test_nobody_gets_more_from_a_backup_than_from_other_calls(site, tmp_path):
    target, admin = site.serve(require_token=True), site.secret("admin", "*")
    redacting = site.serve(redact=sessiondb.types.RedactionPolicy(working_dir=True))
    before = os.listdir(tmp_path)

    for server, secret, why in [
        (target, site.secret("write", "*"), "needs the role admin"),
        (target, site.secret("admin", "team"), "every namespace"),
        (target, site.secret("admin", "*", redact={"working_dir": True}), "redacts"),
        (redacting, admin, "redacts"),
    ]:
        for words in (["backup", tmp_path / "file"], ["copy", server, tmp_path / "copy"]):
            assert why in Command(server)("--token", secret, *words, status=1).stderr

    assert os.listdir(tmp_path) == before


def test_a_backup_is_of_the_moment_when_it_began(site, begin, tmp_path):
    stream, first = begin(site.serve())
    site.holder.delete_value("k5")
    site.holder.put_value("later", bytes(range(256)) * 2**13)
    assert snapshots_held() == 1

    data = first.data + b"".join(piece.data for piece in stream)

    Command(tmp_path / "new")("restore", "-", input=data)
    with sessiondb.connect(tmp_path / "new") as db:
        assert [value.key for value in db.list_values()] == [[f"k{n}"] for n in range(6)]


def test_a_reader_that_goes_or_stalls_loses_its_snapshot_and_its_place(site, begin, monkeypatch):
    target = site.serve()
    (gone, _), (kept, _) = begin(target), begin(target)
    with pytest.raises(grpc.RpcError) as refusal:
        begin(target)
    assert reason_of(refusal.value) == "OVERLOADED"

    gone.cancel()
    assert eventually(lambda: snapshots_held() == 1)
    kept.cancel()
    assert eventually(lambda: not snapshots_held())
    monkeypatch.setattr(backups, "MAX_BACKUP_STALL_SECONDS", 0.2)
    stalled, _ = begin(target)
    assert eventually(lambda: not snapshots_held())

    with pytest.raises(grpc.RpcError) as failure:
        list(stalled)
    assert reason_of(failure.value) == "BACKUP_STALLED"


def test_a_revocation_ends_a_backup(site, begin):
    stream, _ = begin(site.serve(), site.secret("admin", "*"))
    site.holder.revoke_token(next(iter(site.holder.list_tokens())).id)

    with pytest.raises(grpc.RpcError) as failure:
        list(stream)
    assert reason_of(failure.value) == "TOKEN_INVALID"


def test_a_backup_that_breaks_off_leaves_the_old_file(site, large, tmp_path, monkeypatch):
    def broken(rows, version):
        yield from list(whole(rows, version))[:-1]
        raise sessiondb.DataLoss("RECORD_DAMAGED", "A row is damaged.")

    whole = backup_file.encode
    monkeypatch.setattr(backup_file, "encode", broken)
    (folder := tmp_path / "backups").mkdir()
    (folder / "file").write_text("old")

    refusal = Command(site.serve())("backup", folder / "file", "--replace", status=1)

    assert "A row is damaged" in refusal.stderr
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


def test_a_server_that_is_not_there_is_explained(short_path):
    run = Command(f"unix:{short_path}/nobody")

    assert "Cannot reach" in run("backup", short_path / "file", status=1).stderr
    assert "sessiondb backup" in run("call", "Backup", status=2).stderr
    assert os.listdir(short_path) == []
