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
            return None if cursor.description is None else cursor.fetchall()

    return run


@pytest.fixture
def role_url(url, sql, postgres):
    """Makes a role with these privileges on the table, and returns its URL."""

    def make(privileges):
        [(name,)] = sql("SELECT current_schema()")
        sql(
            f"CREATE ROLE {name} LOGIN PASSWORD '{postgres.password}';"
            f"GRANT USAGE ON SCHEMA {name} TO {name};"
            f"GRANT {privileges} ON sessiondb_rows TO {name}"
        )
        return url.replace("//sessiondb:", f"//{name}:")

    return make
