"""`sessiondb serve --prices`, in a process of its own."""

import json
import subprocess

import sessiondb
from tests.support.processes import COMMAND, sidecar


def test_the_server_prices_what_its_clients_do_not(short_path):
    table = short_path / "prices.json"
    table.write_text(json.dumps({"m": {"input": 3, "tiers": {"batch": {"input": 1}}}}))
    million = {"input_tokens": 1_000_000}

    with (
        sidecar(short_path / "store", "--prices", str(table)) as server,
        sessiondb.connect(server.target) as db,
        sessiondb.connect(server.target, prices={"m": {"input": 7}}) as with_prices,
    ):
        db.create_session(session_id="s")
        with db.batch() as batch:
            in_batch = batch.record_usage("s", model="m", **million)
        answers = [
            in_batch.result(),
            db.record_usage("s", model="m", cost_usd=5, **million),
            with_prices.record_usage("s", model="m", usage=million),
            with_prices.record_usage("s", model="m", usage=million | {"service_tier": "batch"}),
        ]
        reply = {"type": "message", "role": "assistant", "content": "Hi", "model": "m"}
        for each in (db, with_prices):
            for _ in range(2):  # A retry gets the first answer.
                appended = each.append_items(
                    "s", [reply | {"usage": million}], format="anthropic", request_id=str(id(each))
                )
            answers.append(appended)
        unknown = db.record_usage("s", model="other", **million)

    assert [answer.usage.cost_usd for answer in answers] == [3, 5, 7, 1, 3, 7]
    assert unknown.usage.unpriced_calls == 1


def test_bad_prices_are_refused_before_a_store_is_made(tmp_path):
    (table := tmp_path / "prices.json").write_text('{"m": {"inptu": 3}}')
    command = [*COMMAND, "--db", str(tmp_path / "store"), "serve", "--prices", str(table)]

    result = subprocess.run(command, capture_output=True, text=True, check=False)

    assert (result.returncode, "inptu" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [table]
