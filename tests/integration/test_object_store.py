"""Backups in a real S3-compatible server. boto3 looks at what they leave there."""

import http.server
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import sessiondb
from sessiondb_engine.maintenance import backup_places, backup_series
from tests.cli.commands import Command
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, say
from tests.support.object_store import SECRET, free_ports, seaweedfs, variables
from tests.support.processes import COMMAND, python, running, sidecar


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pytest.importorskip("obstore", reason="the extra `object-store` is not installed")
    pytest.importorskip("boto3", reason="boto3 is not installed")
    if not shutil.which("weed"):
        pytest.skip("SeaweedFS's weed is not installed")
    with seaweedfs(tmp_path_factory.mktemp("s3")) as client:
        yield client


@pytest.fixture
def s3(server, monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in variables(server.meta.endpoint_url).items():
        monkeypatch.setenv(name, value)
    return server


@pytest.fixture
def prefix(s3, tmp_path):
    return f"s3://backups/{tmp_path.name}"


@pytest.fixture
def listed(s3, tmp_path):
    def names():
        found = s3.list_objects_v2(Bucket="backups", Prefix=f"{tmp_path.name}/")
        return [each["Key"].rpartition("/")[2] for each in found.get("Contents", ())]

    return names


@pytest.fixture
def folder(tmp_path):
    """Large enough for an upload in several parts."""
    with sessiondb.connect(tmp_path / "store") as db:
        db.create_session(session_id="s")
        say(db, "s", "kept")
        db.put_value("large", random.Random(1).randbytes(18 * 2**20))
    return tmp_path / "store"


def serve_refused(folder, *arguments, **changes):
    command = [*COMMAND, "--db", folder, "serve", *arguments]
    done = subprocess.run(
        command, env=os.environ | changes, capture_output=True, text=True, timeout=100, check=False
    )
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    assert SECRET not in done.stderr
    assert not folder.exists()
    return done.stderr


def test_a_killed_sidecar_that_has_lost_its_folder_comes_back_from_the_bucket(
    prefix, listed, tmp_path, short_path
):
    folder, target = tmp_path / "store", f"unix:{short_path}/s"
    options = ["--listen", target, "--backup-to", prefix, "--restore-if-empty"]
    options += ["--backup-interval-seconds", "1", "--backup-keep", "2"]
    acknowledged = {f"agent-{number}": [] for number in range(4)}

    def write(session_id):
        with suppress(sessiondb.Error), sessiondb.connect(target, namespace=session_id) as db:
            clients.append(db)
            db.create_session(session_id=session_id)
            for number in itertools.count():
                with db.batch() as batch:
                    batch.append_messages(session_id, [{"role": "user", "content": str(number)}])
                    batch.put_value("count", str(number + 1))
                acknowledged[session_id].append(time.time())

    def is_backed_up_under_load():
        entries = backup_series.entries_among(listed())
        if not (entries and all(len(times) > 20 for times in acknowledged.values())):
            return False
        begun = max(times[20] for times in acknowledged.values())
        return entries[-1].number > 3 and entries[-1].taken_at.timestamp() > begun

    clients = []
    with ThreadPoolExecutor(4) as pool, sidecar(folder, *options) as first:
        writers = [pool.submit(write, session_id) for session_id in acknowledged]
        was_loaded = eventually(is_backed_up_under_load) and not any(w.done() for w in writers)
        first.kill()
        first.wait()
        for db in clients:
            db.close()
    assert was_loaded
    shutil.rmtree(folder)
    entries = backup_series.entries_among(listed())
    assert len(entries) in (2, 3)

    with sidecar(folder, *options) as second:
        assert Command(target).json("check")["fault_count"] == 0
        for session_id, times in acknowledged.items():
            with sessiondb.connect(target, namespace=session_id) as db:
                found = contents(db, session_id)
                assert found == [str(n) for n in range(int(db.get_value("count").data))]
                assert len(found) >= sum(at < entries[-1].taken_at.timestamp() for at in times) > 20
        assert eventually(lambda: {entry.name for entry in entries}.isdisjoint(listed()))
        with sessiondb.connect(target) as db:
            db.put_value("last", "word")
        second.terminate()
        assert second.wait() == 0

    Command(tmp_path / "third")("restore", prefix)
    Command()("copy", f"{prefix}/", tmp_path / "fourth")
    with sessiondb.connect(tmp_path / "third") as db:
        assert db.get_value("last").data == b"word"


def test_backup_restore_and_copy_take_a_url(folder, prefix, s3, listed, tmp_path):
    made = Command(folder).json("backup", f"{prefix}/a")
    Command()("copy", folder, f"{prefix}/b")
    s3.download_file("backups", f"{tmp_path.name}/a", tmp_path / "a")

    Command(tmp_path / "restored")("restore", f"{prefix}/a")
    Command(tmp_path / "downloaded")("restore", tmp_path / "a")
    Command()("copy", f"{prefix}/b", tmp_path / "copied")

    assert made["size_bytes"] == (tmp_path / "a").stat().st_size
    for name in ("restored", "downloaded", "copied"):
        with sessiondb.connect(tmp_path / name) as db:
            assert (contents(db, "s"), len(db.get_value("large").data)) == (["kept"], 18 * 2**20)
    assert "--replace" in Command(folder)("backup", f"{prefix}/a", status=1).stderr
    assert "is a prefix" in Command(folder)("backup", f"{prefix}/", status=1).stderr
    assert "404" in Command(tmp_path / "new")("restore", f"{prefix}/typo", status=1).stderr
    assert listed() == ["a", "b"]


@pytest.mark.parametrize("name", ["AWS_ACCESS_KEY_ID", "AWS_ENDPOINT_URL"])
def test_a_variable_with_a_line_break_is_named_as_the_cause(prefix, monkeypatch, name):
    monkeypatch.setenv(name, os.environ[name] + "\n")

    with fails(sessiondb.FailedPrecondition, "BUCKET_UNUSABLE", match="line break"):
        backup_places.save(backup_places.parse_location(f"{prefix}/a"), [b"backup"])


def test_an_upload_that_fails_is_killed_or_arrives_garbled_leaves_no_backup(prefix, listed):
    def failing():
        yield from itertools.repeat(bytes(2**20), 20)
        raise sessiondb.Unavailable("BACKUP_STOPPED", "Stopped.")

    program = """
import os, sys
from sessiondb_engine.maintenance import backup_places
def pieces():
    yield from [bytes(2**20)] * 40
    os.kill(os.getpid(), 9)
backup_places.save(backup_places.parse_location(sys.argv[1]), pieces())
"""
    url = backup_places.parse_location(f"{prefix}/a")

    with fails(sessiondb.Unavailable, "BACKUP_STOPPED"):
        backup_places.save(url, failing())
    with fails(sessiondb.DataLoss, "BACKUP_DAMAGED"):
        backup_places.save(url, [b"sessiondb backup, format 2\n", b"garbled"])
    with python(program, url) as killed:
        assert killed.wait() == -9

    assert listed() == []


def test_a_restore_that_is_killed_is_done_again(folder, prefix, tmp_path, short_path):
    options = ["--listen", f"unix:{short_path}/s", "--backup-to", prefix, "--restore-if-empty"]
    with sidecar(folder, *options) as first:
        first.terminate()
        assert first.wait() == 0
    shutil.rmtree(folder)

    with running([*COMMAND, "--db", folder, "serve", *options]):
        assert eventually(lambda: any(folder.glob("staging.new")) or any(folder.glob("FORMAT")))

    with sidecar(folder, *options) as again, sessiondb.connect(again.target) as db:
        assert (contents(db, "s"), db.check().fault_count) == (["kept"], 0)


def test_a_bucket_that_cannot_be_used_never_passes_for_an_empty_one(prefix, s3, tmp_path):
    def refusal(url=prefix, **changes):
        return serve_refused(tmp_path / "s", "--backup-to", url, "--restore-if-empty", **changes)

    nobody = f"http://user:{SECRET}@127.0.0.1:{free_ports(1)[0]}"

    assert "NoSuchBucket" in refusal("s3://misnamed/state")
    assert "SignatureDoesNotMatch" in refusal(AWS_SECRET_ACCESS_KEY=SECRET + "-old")
    assert "AccessDenied" in refusal(AWS_ACCESS_KEY_ID="reader")
    assert "no usable answer" in refusal(AWS_ENDPOINT_URL=nobody)
    assert [bucket["Name"] for bucket in s3.list_buckets()["Buckets"]] == ["backups"]


def test_nor_does_a_web_server_that_answers_everything(prefix, tmp_path):
    class Agreeable(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            page = b"<html><body>Welcome</body></html>"
            self.send_response(200)
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)

        do_POST = do_PUT = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Agreeable) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{web.server_port}"
        options = ("--backup-to", prefix, "--restore-if-empty")
        assert "endpoint" in serve_refused(tmp_path / "s", *options, AWS_ENDPOINT_URL=endpoint)
        web.shutdown()


def test_a_store_is_served_while_its_backups_fail_and_says_so(prefix, tmp_path, short_path):
    sessiondb.connect(tmp_path / "store").close()
    options = ["--listen", f"unix:{short_path}/s", "--backup-to", prefix]
    options += ["--metrics", "127.0.0.1:0"]
    environment = os.environ | {"AWS_SECRET_ACCESS_KEY": SECRET + "-old"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    with sidecar(tmp_path / "store", *options, env=environment, stderr=subprocess.PIPE) as failing:
        log = {}
        while not {"A backup failed", "Serving metrics"} <= log.keys():
            record = json.loads(failing.stderr.readline())
            log[record["message"]] = record
        metrics = direct.open(log["Serving metrics"]["url"]).read().decode()
        with sessiondb.connect(failing.target) as db:
            db.create_session()
        failing.terminate()
        rest = failing.stderr.read()
        assert failing.wait() == 1

    assert re.search(r"^sessiondb_backup_failures_total [1-9]", metrics, re.MULTILINE)
    assert "\nsessiondb_last_backup_timestamp_seconds 0.0\n" in metrics
    assert "403" in log["A backup failed"]["problem"]
    assert "last backup failed" in rest
    assert SECRET not in rest + str(log)
