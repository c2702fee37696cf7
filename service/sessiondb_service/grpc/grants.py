"""What a caller may do. The schema says what each RPC needs."""

from dataclasses import dataclass
from typing import Self

from google.protobuf.message import Message

from sessiondb_engine.core.protobufs import clone, short_name
from sessiondb_engine.core.times import to_ns, to_text
from sessiondb_engine.domains.access.records import EVERY_NAMESPACE, covers
from sessiondb_engine.domains.live.redaction import require_allowed
from sessiondb_engine.domains.settings.handlers import names_the_lock
from sessiondb_engine.errors import PermissionDenied, quote
from sessiondb_engine.methods import Method
from sessiondb_proto.v1.live_state_pb2 import RedactionPolicy
from sessiondb_proto.v1.options_pb2 import TOKEN_ROLE_ADMIN, TokenRole
from sessiondb_proto.v1.settings_pb2 import UpdateSettingsRequest
from sessiondb_proto.v1.tokens_pb2 import (
    CreateTokenRequest,
    ListTokensRequest,
    RevokeTokenRequest,
    Token,
)


@dataclass(frozen=True, slots=True)
class Grant:
    token: Token
    # The token's and the server's together. None if nothing is hidden.
    policy: RedactionPolicy | None
    allows_anything: bool

    @classmethod
    def of(cls, token: Token, servers_policy: RedactionPolicy) -> Self:
        policy = clone(servers_policy)
        policy.MergeFrom(token.redact)
        hides = bool(policy.ListFields())
        expires = token.HasField("expires_at")
        has_all = token.role == TOKEN_ROLE_ADMIN and EVERY_NAMESPACE in token.namespaces
        return cls(token, policy if hides else None, has_all and not hides and not expires)

    @classmethod
    def without_token(cls, servers_policy: RedactionPolicy) -> Self:
        return cls.of(Token(role=TOKEN_ROLE_ADMIN, namespaces=[EVERY_NAMESPACE]), servers_policy)

    def authorise(self, namespace: str, method: Method, request: Message) -> Message:
        """The request to run: this one, or a copy that is narrowed to the caller's namespaces."""
        held = self.token.namespaces
        if method.reaches_every_namespace(request):
            if covers(held, (namespace,)):  # Outside its namespaces, a token's role is no matter.
                self._require_role(TOKEN_ROLE_ADMIN, f"This {method.name}")
            self._require_namespace(EVERY_NAMESPACE)
        self._require_namespace(namespace)
        self._require_role(method.needs, method.name)
        if self.policy is not None:
            require_allowed(request, self.policy)
        if isinstance(request, CreateTokenRequest):
            self._require_no_more_than_own(request)
        elif isinstance(request, UpdateSettingsRequest) and names_the_lock(request):
            self._require_role(TOKEN_ROLE_ADMIN, "Setting retention_locked")
        elif isinstance(request, ListTokensRequest | RevokeTokenRequest):
            for wanted in request.within:
                self._require_namespace(wanted)
            if not request.within:
                request = clone(request)
                request.within.extend(held)
        return request

    def _require_namespace(self, namespace: str) -> None:
        if not covers(self.token.namespaces, (namespace,)):
            named = (
                "every namespace"
                if namespace == EVERY_NAMESPACE
                else f"namespace {quote(namespace)}"
            )
            raise PermissionDenied(
                "NAMESPACE_DENIED",
                f"The request reaches {named}, but the token has only "
                f"{quote(', '.join(self.token.namespaces))}. Keep to that, or use another token.",
            )

    def _require_role(self, needed: int, what: str) -> None:
        # A role that a newer server has stored may be less than any of ours.
        if not needed <= self.token.role <= TOKEN_ROLE_ADMIN:
            role = short_name(TokenRole, needed)
            raise PermissionDenied(
                "ROLE_DENIED",
                f"{what} needs the role {role}, which the token lacks. Use another token.",
                needed_role=role,
            )

    def _require_no_more_than_own(self, request: CreateTokenRequest) -> None:
        for namespace in request.namespaces:
            self._require_namespace(namespace)
        own_end = to_ns(self.token.expires_at)
        ends_in_time = request.HasField("expires_at") and to_ns(request.expires_at) <= own_end
        if self.token.HasField("expires_at") and not ends_in_time:
            raise PermissionDenied(
                "TOKEN_OUTLASTS_CREATOR",
                f"Your token expires at {to_text(own_end)}, so one that it creates must expire by "
                "then too. Give it such an expiry.",
            )
        for field, _ in self.token.redact.ListFields():
            if not getattr(request.redact, field.name):
                raise PermissionDenied(
                    "FIELD_REDACTED",
                    f"Your token redacts {field.name}, so one that it creates must too. Add that "
                    "to redact.",
                    field=field.name,
                )
