import pytest

from tests.server.servers import Site


@pytest.fixture
def site(short_path, loop):
    opened = Site(short_path / "store", loop)
    yield opened
    opened.check_and_close()
