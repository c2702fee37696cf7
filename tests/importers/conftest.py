import pytest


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
