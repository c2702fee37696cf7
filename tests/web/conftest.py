import pytest

from tests.web.site import Site


@pytest.fixture
def db(embedded):
    return embedded.holder


@pytest.fixture
def site(db, loop):
    return Site(db, loop)
