"""Objects in an object store, through obstore. Its settings come from the environment."""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..errors import Error, FailedPrecondition, InvalidArgument, Unavailable
from ..limits import MIB, require_within

if TYPE_CHECKING:
    from obstore.store import ObjectStore

# With one slash, so that a mistyped URL is refused and not taken for a folder.
SCHEMES = ("s3:/", "gs:/", "az:/")

# Without "@" or "?", after which people put credentials, and with no part that is empty or dots.
_URL = re.compile(r"(s3|gs|az)://[\w.-]+(/(?!\.\.?(/|$))[\w.=+,:-]+)*/?", re.ASCII)
# A request has 30 s by default, so parts are small and few go at once. S3 takes 10,000 of them.
_PART_BYTES = 8 * MIB
_PARTS_AT_ONCE = 2
MAX_BUCKET_BACKUP_BYTES = 10_000 * _PART_BYTES
_RETRY_TIME = timedelta(seconds=20)


@dataclass(frozen=True)
class ObjectUrl:
    """An object, or a prefix of objects. It never holds a secret."""

    bucket: str
    key: str

    @classmethod
    def parse(cls, text: str) -> "ObjectUrl":
        if not _URL.fullmatch(text):
            raise InvalidArgument(  # The URL is not echoed, as it may hold a secret.
                "INVALID_TARGET",
                "Give an object store's URL as s3://BUCKET/PATH, gs://BUCKET/PATH or "
                "az://CONTAINER/PATH, with only ASCII letters, digits and . _ - = + , : in its "
                "names. Credentials and the endpoint go in variables, such as AWS_ACCESS_KEY_ID "
                "and AWS_ENDPOINT_URL.",
            )
        if find_spec("obstore") is None:
            raise FailedPrecondition(
                "EXTRA_MISSING",
                "An object store needs obstore, which the extra `object-store` installs. "
                "Run: pip install obstore",
            )
        scheme, _, bucket, *names = text.split("/")
        return cls(f"{scheme}//{bucket}", "/".join(names))

    @property
    def name(self) -> str:
        """Empty if the URL ends in a slash, or names only a bucket."""
        return self.key.rpartition("/")[2]

    def __truediv__(self, name: str) -> "ObjectUrl":
        return ObjectUrl(self.bucket, f"{self.key.rstrip('/')}/{name}".lstrip("/"))

    def __str__(self) -> str:
        return f"{self.bucket}/{self.key}"


def names_in(prefix: ObjectUrl) -> list[str]:
    with _opened(prefix, "list") as store:
        objects = store.list_with_delimiter(prefix.key.rstrip("/") or None)["objects"]
    return [each["path"].rpartition("/")[2] for each in objects]


def exists(url: ObjectUrl) -> bool:
    with _opened(url, "read") as store, suppress(FileNotFoundError):
        store.head(url.key)
        return True
    return False


def read(url: ObjectUrl) -> Generator[bytes]:
    """By ranges, so that no request has to outlast a slow reader."""
    with _opened(url, "read") as store:
        size_bytes = store.head(url.key)["size"]
        for start in range(0, size_bytes, _PART_BYTES):
            yield bytes(store.get_range(url.key, start=start, length=_PART_BYTES))


def write(url: ObjectUrl, pieces: Iterable[bytes]) -> None:
    """The object appears only when the last piece has arrived."""
    with _opened(url, "write") as store:
        store.put(
            url.key, _within_limit(pieces), chunk_size=_PART_BYTES, max_concurrency=_PARTS_AT_ONCE
        )


def delete(url: ObjectUrl) -> None:
    with _opened(url, "delete") as store, suppress(FileNotFoundError):
        store.delete(url.key)


def _within_limit(pieces: Iterable[bytes]) -> Iterator[bytes]:
    size_bytes = 0
    for piece in pieces:
        size_bytes += len(piece)
        advice = "Back up to a file or a pipe."
        require_within(size_bytes, MAX_BUCKET_BACKUP_BYTES, "The backup", "bytes", advice)
        yield piece


@contextmanager
def _opened(url: ObjectUrl, verb: str) -> Iterator["ObjectStore"]:
    from obstore.exceptions import BaseError
    from obstore.store import from_url

    try:
        # No client_options: they would discard those of the environment, such as AWS_ALLOW_HTTP.
        yield from_url(url.bucket, retry_config={"max_retries": 5, "retry_timeout": _RETRY_TIME})
    except (BaseError, OSError, ValueError) as failure:
        raise _explained(failure, f"Cannot {verb} {url}") from None
    except BaseException as failure:
        if type(failure).__name__ != "PanicException":  # Rust's, which cannot be imported.
            raise
        raise FailedPrecondition(
            "BUCKET_UNUSABLE",
            f"Cannot {verb} {url}: no request can be made of the object store's variables. The "
            "endpoint must begin with https:// or http://, and no value may hold a stray space or "
            "line break.",
        ) from None


def _explained(failure: Exception, what: str) -> Error:
    """obstore quotes the request and the answer, which can hold credentials. We take the codes."""
    status = re.search(r"status code: (\d{3})", str(failure))
    code = re.search(r"<Code>(\w{1,64})</Code>", str(failure))
    answer = " ".join(found[1] for found in (status, code) if found)
    if status and status[1] < "500":
        return FailedPrecondition(
            "BUCKET_UNUSABLE",
            f"{what}: the object store answered {answer}. Check the names in the URL, the region, "
            "the credentials and their permissions.",
        )
    return Unavailable(
        "BUCKET_UNREACHABLE",
        f"{what}: the object store gave no usable answer{f' ({answer})' * bool(answer)}. Check the "
        "network, and the variables that give the endpoint and the credentials. An http:// "
        "endpoint needs AWS_ALLOW_HTTP=true.",
    )
