import pytest

from tests.support.stores import Store


@pytest.fixture
def embedded(tmp_path, clock, loop):
    """The importers use the public client alone, so one transport is enough for most tests."""
    opened = Store(tmp_path / "store", "embedded", clock, loop)
    yield opened
    opened.check_and_close()


@pytest.fixture
def db(embedded):
    return embedded.connect()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files"


@pytest.fixture
def file(folder):
    return folder / "transcript.jsonl"
