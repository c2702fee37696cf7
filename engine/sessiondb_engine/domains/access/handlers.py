"""No error here quotes a secret, or a field in which one may have been put by mistake."""

import hmac
import re
from collections.abc import Collection

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import require_time, set_time, to_ns, to_text
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_id, require_known
from sessiondb_engine.errors import AlreadyExists, NotFound, Unauthenticated
from sessiondb_proto.stored.v1.token_records_pb2 import TokenRecord
from sessiondb_proto.v1 import tokens_pb2 as pb

from .records import (
    EVERY_NAMESPACE,
    covers,
    delete_token,
    find_token,
    hash_secret,
    id_for,
    store_token,
    tokens_after,
)

_MAX_NAMESPACES = 100
_SECRET = re.compile(r"[A-Za-z0-9._~+/=-]{32,256}")
# Fewer than this is a placeholder. Of random secrets of 32 hex digits, 1 in 10^10 has fewer.
_MIN_DISTINCT_CHARACTERS = 7


@operation
def create_token(txn: WriteTxn, request: pb.CreateTokenRequest) -> pb.Token:
    secret = request.secret
    if not _SECRET.fullmatch(secret) or len(set(secret)) < _MIN_DISTINCT_CHARACTERS:
        raise invalid(
            "secret",
            "is not 32 to 256 random characters of base64 or hex. Draw one with "
            "secrets.token_urlsafe(), or use `sessiondb token create`.",
        )
    require_known(request, "role", "role")
    if not request.role:
        raise invalid("role", "is missing. Choose from: monitor, read, write, admin.")
    digest = hash_secret(secret)
    token = pb.Token(
        id=id_for(digest),
        name=require_id(request.name, "name"),
        role=request.role,
        namespaces=_namespaces(request.namespaces or [txn.namespace]),
        redact=request.redact,
    )
    if find_token(txn, token.id) is not None:
        raise AlreadyExists("TOKEN_EXISTS", "A token already has that secret. Draw another.")
    if request.HasField("expires_at"):
        if require_time(request.expires_at, "expires_at") <= txn.now_ns:
            raise invalid("expires_at", "has already passed. Give a time in the future.")
        token.expires_at.CopyFrom(request.expires_at)
    set_time(token.created_at, txn.now_ns)
    store_token(txn, TokenRecord(token=token, secret_sha256=digest))
    return token


@operation
def list_tokens(txn: ReadTxn, request: pb.ListTokensRequest) -> pb.ListTokensResponse:
    within = request.within or [EVERY_NAMESPACE]
    # Others are left out, not skipped, as the position of one in a page token would give its id.
    rows = (
        (key, record.token)
        for key, record in tokens_after(txn, paging.read_token(txn, request) or b"")
        if covers(within, record.token.namespaces)
    )
    return paging.answer(txn, request, pb.ListTokensResponse(), rows)


@operation
def revoke_token(txn: WriteTxn, request: pb.RevokeTokenRequest) -> pb.Token:
    record = find_token(txn, require_id(request.token_id, "token_id"))
    if record is None or not covers(request.within or [EVERY_NAMESPACE], record.token.namespaces):
        raise NotFound(
            "TOKEN_NOT_FOUND",
            "No token that you may revoke has that id. `sessiondb token list` gives the ids.",
        )
    delete_token(txn, record.token.id)
    return record.token


@operation
def verify_token(txn: ReadTxn, request: pb.VerifyTokenRequest) -> pb.Token:
    digest = hash_secret(request.secret)
    record = find_token(txn, id_for(digest))
    if record is None or not hmac.compare_digest(record.secret_sha256, digest):
        raise Unauthenticated(
            "TOKEN_INVALID",
            "The token is not one of this store's, or was revoked. Ask an admin for a new one.",
        )
    token = record.token
    if token.HasField("expires_at") and to_ns(token.expires_at) <= txn.now_ns:
        raise Unauthenticated(
            "TOKEN_EXPIRED",
            f"Token {token.id} expired at {to_text(to_ns(token.expires_at))}. Ask an admin for a "
            "new one.",
        )
    return token


def _namespaces(given: Collection[str]) -> list[str]:
    limits.require_within(len(given), _MAX_NAMESPACES, "The token", "namespaces", "Give '*'.")
    for namespace in given:
        if namespace != EVERY_NAMESPACE:
            limits.require_namespace(namespace)
    return [EVERY_NAMESPACE] if EVERY_NAMESPACE in given else sorted(set(given))
