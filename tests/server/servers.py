"""Servers in this process, and tokens for them."""

import secrets
from contextlib import ExitStack

import grpc

import sessiondb
from sessiondb_common.addresses import parse_address
from sessiondb_engine.engine import open_engine
from sessiondb_service.grpc.options import ServerOptions
from sessiondb_service.grpc.server import serving
from tests.support.blocking import Blocking


class Site:
    """One store, and any number of servers of it."""

    def __init__(self, path, loop):
        self.path = path
        self._loop = loop
        self._cleanup = ExitStack()
        self.holder = self.connect(path)
        self._engine = open_engine(path)
        self._cleanup.callback(self._engine.release)

    def serve(self, listen="127.0.0.1:0", **options):
        """Returns the target."""
        server = serving(self._engine, parse_address(listen), ServerOptions(**options))
        bound = self._loop.run(server.__aenter__())
        self._cleanup.push(Blocking(server, self._loop))
        return bound.target

    def connect(self, target, **options):
        return self._cleanup.enter_context(sessiondb.connect(target, **options))

    def channel(self, target):
        address = target.removeprefix("grpc://")
        channel = grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])
        return self._cleanup.enter_context(channel)

    def secret(self, role, *namespaces, **fields):
        secret = secrets.token_urlsafe()
        self.holder.create_token(role, secret=secret, role=role, namespaces=namespaces, **fields)
        return secret

    def check_and_close(self):
        with self._cleanup:
            assert list(self.holder.check(all_namespaces=True).faults) == []


def calls_in(caplog):
    """The method and reason of each call that a server in this process has logged at `debug`."""
    facts = (getattr(record, "facts", {}) for record in list(caplog.records))
    return [(each["method"], each["reason"] or each["code"]) for each in facts if "method" in each]


def bearing(secret, namespace="default"):
    return [("authorization", f"Bearer {secret}"), ("sessiondb-namespace", namespace)]


def reason_of(failure):
    detail = dict(failure.trailing_metadata())["sessiondb-error-bin"]
    return sessiondb.types.ErrorDetail.FromString(detail).reason
