"""Every limit, the same on each transport. docs/limits.md lists them for users."""

import math
import re

from .errors import InvalidArgument, LimitExceeded, quote

KIB = 1024
MIB = 1024 * KIB

MAX_REQUEST_BYTES = 64 * MIB
# gRPC's own limit sits above ours, so that the caller gets our error and not its.
MAX_GRPC_MESSAGE_BYTES = MAX_REQUEST_BYTES + MIB
MAX_MESSAGE_BYTES = 32 * MIB
MAX_VALUE_BYTES = 32 * MIB
MAX_TASKS_BYTES = 8 * MIB
MAX_SESSION_BYTES = 1 * MIB
MAX_ANCHORS_BYTES = 1 * MIB
MAX_SNAPSHOT_BYTES = 8 * MIB
MAX_CONTEXT_BYTES = 56 * MIB
MAX_PATTERNS = 256
MAX_ID_BYTES = 1 * KIB
MAX_KEY_BYTES = 8 * KIB
MAX_KEY_PARTS = 64
MAX_LABELS = 64
MAX_JSON_DEPTH = 200
MAX_MESSAGES_PER_CALL = 100_000
MAX_BATCH_REQUESTS = 1_000
MAX_PENDING_FEEDBACK = 64
MAX_SUMMARY_LENGTH = 2_000
MAX_HOOK_DEPTH = 16
MAX_WAIT_SECONDS = 3_600
# How long a writer may keep PostgreSQL waiting before it loses its lock.
MAX_STALL_SECONDS = 15
MAX_TTL_SECONDS = 100 * 365 * 86_400
MAX_STEP_BYTES = 8 * MIB
MAX_RULES = 100
MAX_RULE_BYTES = 16 * KIB
MAX_FENCE_LEASES = 16
DEFAULT_LEASE_SECONDS = 30

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000
# Under the 4 MiB that a stock gRPC client accepts. A larger item gets a page to itself.
MAX_PAGE_BYTES = 3 * MIB
MAX_ROWS_SCANNED_PER_PAGE = 10_000

REQUEST_RETENTION_SECONDS = 3_600
FEED_RETENTION_SECONDS = 86_400
CONSUMER_RETENTION_SECONDS = 7 * 86_400

# Namespaces travel as gRPC metadata, which must be ASCII.
_NAMESPACE = re.compile(r"[A-Za-z0-9_.-]{1,64}")


def require_within(amount: int, limit: int, what: str, unit: str, advice: str) -> None:
    if amount > limit:
        raise LimitExceeded(
            "TOO_LARGE",
            f"{what} has {amount:,} {unit}, and the limit is {limit:,}. {advice}",
            amount=amount,
            limit=limit,
        )


def require_request_size(size_bytes: int) -> None:
    require_within(size_bytes, MAX_REQUEST_BYTES, "The request", "bytes", "Send it in parts.")


def require_answer_size(size_bytes: int) -> None:
    require_within(size_bytes, MAX_REQUEST_BYTES, "The answer", "bytes", "Ask for less at a time.")


def require_wait(wait_seconds: float) -> None:
    if not wait_seconds:
        return
    if not 0 < wait_seconds < math.inf:
        problem = f"wait_seconds is {wait_seconds}. Give a finite number, 0 or more."
        raise InvalidArgument("INVALID_FIELD", problem, field="wait_seconds")
    require_within(math.ceil(wait_seconds), MAX_WAIT_SECONDS, "The wait", "seconds", "Use a loop.")


def require_namespace(namespace: str) -> None:
    if not isinstance(namespace, str) or not _NAMESPACE.fullmatch(namespace):
        raise InvalidArgument(
            "INVALID_NAMESPACE",
            f"{quote(str(namespace))} cannot be a namespace. "
            "Use 1 to 64 ASCII letters, digits, '_', '.' or '-'.",
        )
