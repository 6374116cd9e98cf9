import pytest
from support.server import ModelServer
from support.ways import Asker


@pytest.fixture(scope="session")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="session")
def ask(server):
    return Asker(server)
