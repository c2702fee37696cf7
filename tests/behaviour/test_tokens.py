"""Managing tokens. What a server makes of them is in tests/server."""

import secrets

import pytest

import sessiondb
from sessiondb import types
from tests.support.helpers import fails, ids, moment


def test_a_token_belongs_to_the_whole_store_until_it_is_revoked(store, client, clock):
    secret, elsewhere = secrets.token_urlsafe(), store.connect(namespace="other")

    token = client.create_token(" ci ", secret=secret, role="write", redact={"model": True})

    assert (token.name, token.role, token.namespaces) == ("ci", types.TOKEN_ROLE_WRITE, ["default"])
    assert (token.redact.model, moment(token.created_at)) == (True, clock())
    assert list(elsewhere.list_tokens()) == [token] == [elsewhere.verify_token(secret)]
    assert elsewhere.revoke_token(token.id) == token
    with fails(sessiondb.Unauthenticated, "TOKEN_INVALID"):
        client.verify_token(secret)
    with fails(sessiondb.NotFound, "TOKEN_NOT_FOUND"):
        client.revoke_token(token.id)
    assert list(client.read_events(from_oldest=True).events) == []


def test_a_retry_gets_the_same_token_and_no_secret_is_stored(store, client):
    first, second = secrets.token_urlsafe(), secrets.token_urlsafe()
    token = client.create_token("findable", secret=first, role="read", request_id="r")
    with client.batch(request_id="b") as batch:
        batch.create_token("b", secret=second, role="read")

    assert client.create_token("findable", secret=first, role="read", request_id="r") == token
    with fails(sessiondb.AlreadyExists, "TOKEN_EXISTS"):
        client.create_token("again", secret=first, role="admin")
    stored = store.all_bytes()
    assert [text.encode() in stored for text in ("findable", first, second)] == [True, False, False]


def test_listing_pages_and_filters(client):
    tokens = [
        client.create_token("t", secret=secrets.token_hex(), role="read", namespaces=namespaces)
        for namespaces in (["b", "a", "b"], ["a"], ["a", "*"], ["c"])
    ]

    assert [token.namespaces for token in tokens] == [["a", "b"], ["a"], ["*"], ["c"]]
    assert ids(client.list_tokens(page_size=1)) == sorted(ids(tokens))
    assert ids(client.list_tokens(within=["a", "b"], page_size=1)) == sorted(ids(tokens[:2]))


@pytest.mark.parametrize("store", ["embedded"], indirect=True)
@pytest.mark.parametrize(
    "wrong",
    [
        {"secret": "SECRETabcdefghijklmnopqrstuvwxy"},
        {"secret": "SECRET" * 10},
        {"secret": "SECRET abcdefghijklmnopqrstuvwxyz"},
        {"secret": None},
        {"role": None},
        {"role": 9},
        {"namespaces": ["team-*"]},
        {"name": " "},
    ],
)
def test_a_bad_token_is_refused_without_quoting_the_secret(client, wrong):
    fields = {"name": "t", "secret": "SECRET" + secrets.token_hex(), "role": "read"} | wrong

    with fails(sessiondb.InvalidArgument) as caught:
        client.create_token(**fields)

    assert "SECRET" not in str(caught.value)
    assert list(client.list_tokens()) == []
