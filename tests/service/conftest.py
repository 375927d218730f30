import pytest
from postgres import running_cluster
from table_worlds import World


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.live)])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'tables.db'}"
    return request.getfixturevalue("cluster").new_database()


def _world(url):
    world = World(url)
    yield world
    world.database.close()


@pytest.fixture
def world(tmp_path):
    yield from _world(f"sqlite:///{tmp_path / 'tables.db'}")


@pytest.fixture
def either_world(database_url):
    """For what rests on the database: once on SQLite, once on PostgreSQL."""
    yield from _world(database_url)
