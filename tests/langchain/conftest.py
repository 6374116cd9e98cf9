import pytest
from support.server import PROTOCOLS, ModelServer


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(params=PROTOCOLS)
def model(request, server):
    return server.chat_model(request.param)


@pytest.fixture
def files():
    return {}


@pytest.fixture
def write_file(files):
    def write_file(path: str, content: str) -> int:
        """Write a file."""
        files[path] = content
        return len(content)

    return write_file
