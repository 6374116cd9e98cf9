import pytest
from support.server import KEY, ModelServer
from support.terminal import read_until

from partialjson.cli import main


def names(output):
    return [line.split(None, 1)[1] for line in output.splitlines() if line.startswith("name ")]


def test_each_name_arrives_whole_while_the_model_writes(capfd):
    assert main(["demo"]) == 0
    output = capfd.readouterr().out
    assert names(output) == ['"France"', '"Spain"', '"Japan"']
    assert output.index('name     "France"') < output.index('"name": "Spain"')


def test_on_a_terminal_the_object_is_redrawn(start, terminal):
    screen, device = terminal
    start("demo", stdout=device)
    assert b"Japan" not in read_until(screen, b" s  France").partition(b" s  France")[0]
    read_until(screen, b" s  Japan")


@pytest.fixture
def server(monkeypatch):
    with ModelServer() as server:
        for name in "OPENAI_API_BASE", "OPENAI_BASE_URL":
            monkeypatch.setenv(name, f"{server.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("LANGSMITH_TRACING", "false")
        yield server


def test_a_real_model(server, capfd):
    server.script('{"countries": [{"name": "Peru"}, {"name": "\\u001b[2J\\u009b"}]}')
    assert main(["demo", "--model", "openai:test"]) == 0
    assert names(capfd.readouterr().out) == ['"Peru"', r'"\u001b[2J\u009b"']
    assert server.requests[0]["model"] == "test"


def test_a_model_that_gives_no_json(server, capfd):
    server.script("No idea.")
    assert main(["demo", "--model", "openai:test"]) == 1
    assert "No JSON found" in capfd.readouterr().err


def test_an_unknown_provider(capfd):
    assert main(["demo", "--model", "nobody:nothing"]) == 2
    assert "cannot use the model nobody:nothing" in capfd.readouterr().err
