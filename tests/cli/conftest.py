import time

import pytest

from tests.cli.commands import Command


@pytest.fixture
def plain_environment(tmp_path):
    """In UTC, and with a default store of the test's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SESSIONDB_DB", raising=False)
        patch.delenv("SESSIONDB_NAMESPACE", raising=False)
        patch.delenv("NO_COLOR", raising=False)
        patch.setenv("HOME", str(tmp_path / "home"))
        patch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def db(embedded):
    return embedded.holder


@pytest.fixture
def run(db, tmp_path, plain_environment):
    return Command(tmp_path / "store")
