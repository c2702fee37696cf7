import secrets

import pytest

import sessiondb
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import STORE_HEADER_KEY, Space
from tests.engine.rows import change_rows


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
    change_rows(tmp_path, lambda rows: {key: spoil(rows.get(key))})

    with sessiondb.connect(tmp_path) as db:
        (fault,) = db.check(all_namespaces=True).faults
        with pytest.raises(error_type):
            db.verify_token(secret)

    assert fault.key == f"token/{token.id!r}"
    assert problem in fault.problem
