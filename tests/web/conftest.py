import pytest

from tests.support.stores import Store
from tests.web.site import Site


@pytest.fixture
def db(tmp_path, clock, loop):
    opened = Store(tmp_path / "store", "embedded", clock, loop)
    yield opened.holder
    opened.check_and_close()


@pytest.fixture
def site(db, loop):
    return Site(db, loop)
