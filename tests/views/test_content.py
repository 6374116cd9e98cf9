import pytest
from support.reading import splits
from support.wire import Call, Reply, events

import partialjson as pj

CALL = '<tool_call>{"name": "go", "arguments": {"to": "Graz"}}</tool_call>'


def both(text, **options):
    """The content and the reasoning, which are the same for any chunks."""
    results = {
        tuple("".join(view(pj.stream(chunks, **options))) for view in VIEWS)
        for chunks in [*splits(text), *splits(text.encode())]
    }
    assert len(results) == 1
    return results.pop()


VIEWS = [pj.Stream.content, pj.Stream.reasoning]


@pytest.mark.parametrize(
    ("text", "content", "reasoning"),
    [
        ("", "", ""),
        ("Just é {words", "Just é {words", ""),
        ("<think>a < b</think>Yes.", "Yes.", "a < b"),
        ("[THINK]hm[/THINK]Yes.</s>", "Yes.", "hm"),
        (f"<think>{CALL}</think>Going.{CALL}", "Going.", CALL),
        ("Write `<think>` first.", "Write `<think>` first.", ""),
        ('{"tag": "<think>"}', '{"tag": "<think>"}', ""),
        ("<think>never closed", "", "never closed"),
        ("1 <", "1 <", ""),
    ],
)
def test_text_is_split(text, content, reasoning):
    assert both(text) == (content, reasoning)


def test_own_markers():
    assert both("%%hm%%.Yes", reasoning=[("%%", "%%.")]) == ("Yes", "hm")


def test_reasoning_that_the_prompt_opened():
    chunks = ["Perhaps no.", "</think>", "Yes."]
    assert "".join(pj.stream(chunks).reasoning()) == "Perhaps no."
    with pytest.raises(pj.AmbiguousError, match="put its opening tag before"):
        list(pj.stream(chunks).content())
    assert list(pj.stream(["<think>", *chunks]).content()) == ["Yes."]


def test_commentary_is_content():
    stream = pj.stream(events("responses", Reply("Done.", commentary="Wait. ")))
    assert "".join(stream.content()) == stream.collect() == "Wait. Done."


def test_cut_off_text_is_all_given_but_is_no_final_value():
    cut = events("chat", Reply("Do not ta", finish="length"))
    stream = pj.stream(cut)
    assert stream.finish_reason is None
    assert ("".join(stream.content()), stream.finish_reason) == ("Do not ta", "length")
    with pytest.raises(pj.TruncatedError, match="'length'") as raised:
        stream.collect()
    assert raised.value.partial == "Do not ta"
    stream = pj.stream(cut, allow_truncated=True)
    assert "".join(stream.content()) == stream.collect()


def test_a_reply_that_ends_in_its_reasoning_has_no_final_value():
    stream = pj.stream(["<think>Perhaps"])
    assert list(stream.content()) == []
    with pytest.raises(pj.TruncatedError):
        stream.collect()


def test_text_before_a_cut_off_call_is_whole():
    stream = pj.stream(events("chat", Reply("On it.", calls=[Call("f", '{"a')], finish="length")))
    assert "".join(stream.content()) == stream.collect() == "On it."


def test_messages_follow_each_other():
    items = [*events("anthropic", Reply("<think>a")), *events("anthropic", Reply("b"))]
    assert ["".join(view(pj.stream(items))) for view in VIEWS] == ["b", "a"]


@pytest.mark.parametrize("view", VIEWS)
def test_bad_input(view):
    with pytest.raises(pj.LimitError):
        list(view(pj.stream(["a" * 9], max_chars=8)))
    with pytest.raises(pj.ParseError, match="UTF-8"):
        list(view(pj.stream([b"a\xc3"])))
