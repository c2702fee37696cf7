"""An erasure is the one write that no rule can refuse."""

import pytest

import sessiondb
from tests.behaviour.test_owners import fill
from tests.support.helpers import fails


def test_no_rule_stops_an_erasure(client):
    pytest.importorskip("cel_expr_python", reason="the extra `rules` is not installed")
    fill(client, "ana", "s1")
    fill(client, "bo", "s2")
    kinds = ["session_deleted", "value_deleted", "lessons_changed"]
    client.put_rule("keep", kinds=kinds, expression="false", message="Keep it.")

    assert client.erase_owner("ana").session_count == 3
    with fails(sessiondb.FailedPrecondition, "RULE_REJECTED"):
        client.delete_session("s2")
    assert client.erase_namespace("default").session_count == 3
