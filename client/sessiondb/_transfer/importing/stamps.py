"""Remembers the files that were imported whole, so that an unchanged one need not be read."""

import json
import os
from collections.abc import Collection
from importlib import metadata
from pathlib import Path

from sessiondb import Client, NotFound
from sessiondb._formats.description import DESCRIPTION_KEY, EDITION
from sessiondb._pricing import Prices
from sessiondb_engine.providers.json_values import fingerprint

FILES_KEY = ("import", "files")

# A stamp lists its sessions, and each is looked for. A file with more is read every time.
MAX_SESSIONS = 20_000

_PER_COMMIT = 100


class Stamps:
    """Among the namespace's values, by a digest of each file's path."""

    def __init__(self, db: Client, prices: Prices) -> None:
        self._db = db
        self._prices = _digest_of(prices)
        self._unsaved: dict[str, str] = {}

    def is_unchanged(self, path: Path, state: str) -> bool:
        """Also that its sessions are still there, and were priced as they would be now."""
        try:
            stamp = json.loads(self._db.get_value((*FILES_KEY, _name(path))).data)
            if stamp["state"] != state or self._prices not in ("", stamp["prices"]):
                return False
            for session_id, made_at in stamp["sessions"].items():
                # A session that was deleted and made again may lack what this file gave it.
                if self._made_at(session_id) != made_at:
                    return False
        except (NotFound, ValueError, LookupError, TypeError):
            return False
        return True

    def add(self, path: Path, state: str, session_ids: Collection[str]) -> None:
        try:
            sessions = {each: self._made_at(each) for each in session_ids}
        except NotFound:  # Something in the file waits for a session that another file will make.
            return
        stamp = {"state": state, "prices": self._prices, "sessions": sessions}
        if not self.is_unchanged(path, state):
            self._unsaved[_name(path)] = json.dumps(stamp)
        if len(self._unsaved) >= _PER_COMMIT or len(sessions) > _PER_COMMIT:
            self.save()

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        with self._db.batch() as batch:
            for name, stamp in unsaved.items():
                batch.put_value((*FILES_KEY, name), stamp, format="json")

    def _made_at(self, session_id: str) -> int:
        return self._db.get_value(DESCRIPTION_KEY, session_id=session_id).created_at.ToNanoseconds()


def state_of(path: Path, outside_facts: str) -> str:
    """Take it before reading the file, so that what is added meanwhile counts as a change."""
    status = path.stat()
    times = status.st_mtime_ns, status.st_ctime_ns
    return fingerprint(EDITION, status.st_ino, status.st_size, times, outside_facts)


def _name(path: Path) -> str:
    return fingerprint(os.path.abspath(path))


def _digest_of(prices: Prices) -> str:
    text = repr(prices) if prices else ""
    return text and fingerprint(text, "genai-prices" in text and _catalogue_version())


def _catalogue_version() -> str:
    return next((each.version for each in metadata.distributions(name="genai-prices")), "")
