import pytest
from table_worlds import World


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
