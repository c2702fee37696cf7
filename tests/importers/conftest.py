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


@pytest.fixture
def histories(samples):
    if not (samples.parent / "histories").is_dir():
        pytest.skip("the third-party histories are not beside the checkout")
    return samples.parent / "histories"
