import re

import pytest
from support.terminal import read_until
from support.wire import PROTOCOLS, Reply, sse

from partialjson.cli.failure import Failure
from partialjson.cli.sse import provider_items

SENT_AS_EVENTS = [*PROTOCOLS, "gemini", "cohere", "mistral"]
TEXT = '{"name": "Côte", "n": 1250}'


def raw(protocol, *text, **fields):
    return "".join(sse(protocol, Reply(*text, **fields)))


@pytest.mark.parametrize("protocol", SENT_AS_EVENTS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.rstrip(),
        lambda text: 'event: ping\ndata: 12:00\n\nevent: ping\ndata: {"at": 1}\n\n' + text,
        lambda text: re.sub(r'data: {"type": "[^"]*",? ?', "data: {", text),
        lambda text: re.sub(r"^data: (?={.(id|cand))", "event: chunk\ndata: ", text, flags=re.M),
        lambda text: "HTTP/1.1 200 OK\ncontent-type: text/event-stream\n\n: ping\n\n" + text,
    ],
)
def test_each_protocol(run, protocol, saved):
    assert run(saved(raw(protocol, TEXT, reasoning="[1]")), "--sse") == (0, TEXT + "\n", "")


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"text": TEXT[:-3], "finish": "length"}, "ends before the document"),
        ({"text": TEXT[:-3], "finish": None}, "ends before the document"),
        ({"text": TEXT[:-3], "error": "Overloaded\x1b[2J"}, "Overloaded\\"),
        ({"refusal": "I cannot."}, "refused: I cannot."),
    ],
)
def test_a_reply_that_fails(run, protocol, fields, words):
    status, out, err = run(raw(protocol, **fields), "--sse")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize("protocol", ["gemini", "cohere", "mistral"])
@pytest.mark.parametrize(
    ("fields", "words"),
    [({"finish": "length"}, "ends before"), ({"error": "Busy"}, "reported an error")],
)
def test_the_other_providers_failures(run, protocol, fields, words):
    status, out, err = run(raw(protocol, TEXT[:-1], **fields), "--sse")
    assert (status, out) == (1, "")
    assert words in err


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{\n  "error": {"message": "Wrong key"}\n}', "Wrong key"),
        ('data: {"choices": []}\n\ndata: {"choi', "event 2 is cut off"),
        ("event: error\ndata: upstream timed out\n\n", "reported an error: upstream timed out"),
        ('event: error\ndata: {"message": "Busy"}\n\n', "reported an error: Busy"),
        ('event: error\ndata: {"detail": "Busy"}\n\n', "Busy"),
        ('data: {"choices": []}\n\n{\n  "error": {"message": "Busy"}\n}', "Busy"),
        ('data: {"choices": []}\r\n\r\n data: {"choices": []}\r\n\r\n', "follows event 1"),
        ('data: "text"\n\n', "not a JSON object"),
        ('data: {"other": 1}\n\n', "keys ['other']"),
        (b'data: {"choices": [{"delta": {"content": "\\"caf\xe9\\""}}]}\n\n', "not UTF-8"),
    ],
)
def test_what_is_not_a_providers_stream(run, content, words):
    status, out, err = run(content, "--sse")
    assert (status, out) == (1, "")
    assert words in err


def test_text_comes_while_the_stream_is_open(start):
    process = start("--sse", "--text", "name")
    process.stdin.write(raw("chat", '{"name": "Cô', finish=None).encode())
    assert read_until(process.stdout.fileno(), "ô".encode()) == "Cô".encode()


def test_a_stray_line_is_found_under_any_split():
    data = b'data: {"choices": []}\n\n  {"error": {"message": "Busy"}}\n'
    items = provider_items(bytes([byte]) for byte in data)
    assert next(items) == {"choices": []}
    with pytest.raises(Failure, match="Busy"):
        next(items)


def test_a_capture_without_the_flag_is_told_of_it(run):
    status, out, err = run('data: {"choices": []}\n\ndata: {"choices": [{}]}\n\n')
    assert (status, out) == (1, "") and "--sse" in err
