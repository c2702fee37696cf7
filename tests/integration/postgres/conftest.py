import pytest

from tests.cli.conftest import plain_environment  # noqa: F401


@pytest.fixture
def url(postgres):
    """An empty schema. The server is running again after the test, whatever it did."""
    yield postgres.new_store_url()
    if not postgres.is_running():
        postgres.start()


@pytest.fixture
def sql(url):
    """Runs a statement in the store's schema, and returns its rows."""
    import psycopg

    def run(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    return run
