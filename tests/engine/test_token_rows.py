import secrets

import lmdb
import pytest

import sessiondb
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import STORE_HEADER_KEY, Space


@pytest.mark.parametrize(
    ("spoil", "problem", "error_type"),
    [
        (lambda _: b"\xff\xff", "cannot be read", sessiondb.DataLoss),
        (lambda row: row[:-32] + bytes(32), "does not match", sessiondb.Unauthenticated),
    ],
)
def test_a_damaged_token_is_a_fault_and_lets_nobody_in(tmp_path, spoil, problem, error_type):
    secret = secrets.token_urlsafe()
    with sessiondb.connect(tmp_path) as db:
        token = db.create_token("t", secret=secret, role="admin")
    key = STORE_HEADER_KEY + pack(Space.TOKEN, token.id)
    with lmdb.open(str(tmp_path)) as env, env.begin(write=True) as txn:
        txn.put(key, spoil(txn.get(key)))

    with sessiondb.connect(tmp_path) as db:
        (fault,) = db.check(all_namespaces=True).faults
        with pytest.raises(error_type):
            db.verify_token(secret)

    assert fault.key == f"token/{token.id!r}"
    assert problem in fault.problem
