import io
import json

import pytest
from support.server import Call, Reply

from partialjson.langchain import Agent


@pytest.fixture
def chat(model, write_file, monkeypatch, capsys):
    def chat(typed, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        Agent.from_model(model, tools=[write_file]).ui.start_interactive(**options)
        return capsys.readouterr().out

    return chat


@pytest.mark.parametrize("stream", [True, False])
def test_text_calls_and_results_are_shown(server, chat, stream):
    arguments = {"path": "a", "content": "one\ntwo", "mode": {"bits": [6], "tags": []}}
    server.script(Reply("On it.", [Call("write_file", json.dumps(arguments))]), "Done.")
    assert chat("\nwrite\nexit\nunread\n", stream=stream).splitlines() == [
        "> > On it.",
        "-> write_file",
        "   path: a",
        "   content: one",
        "     two",
        "   mode.bits[0]: 6",
        "   mode.tags: []",
        "<- write_file: 7",
        "Done.",
        "> ",
    ]


def test_control_characters_are_shown_wherever_they_are(server, chat):
    odd = "\x1b]0;x\x07\r\x9b\u202e"
    server.script(Reply(odd, [Call(odd, json.dumps({odd: odd}))]), Reply(error=odd))
    shown = chat("go\n")
    assert shown.replace("\n", "").isprintable() and shown.count("\\u001b") >= 4


def test_the_chat_outlives_a_cut_off_call(server, chat, files):
    cut = Reply(calls=[Call("write_file", '{"path": "a", "content": "ha')], finish="length")
    server.script(cut, Reply("Hel", finish="length"))
    shown = chat("write\nhello\n")
    assert "   content: ha\n[TruncatedError: " in shown and not files
    assert "Hel\n[the reply was cut off]\n" in shown


def test_a_model_that_never_stops_calling(server, chat):
    server.script(Reply(calls=[Call("write_file", '{"path": "a", "content": ""}')]))
    assert "[stopped after max_steps=2 replies]" in chat("go\n", max_steps=2)
    assert len(server.requests) == 2
