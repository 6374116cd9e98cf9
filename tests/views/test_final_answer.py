import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import splits
from support.wire import Reply, events

import partialjson as pj
from partialjson.core.errors import NoFinalAnswerError
from partialjson.views.answer.final_answer import FinalAnswer


def read(source, options=None, **arguments):
    """What was given, and the kind of error that followed it."""
    stream = pj.stream(source, **options or {})
    deltas = []
    try:
        for delta in stream.final_answer(**arguments):
            deltas.append(delta)
    except pj.ParseError as error:
        return "".join(deltas), type(error)
    assert all(deltas) and stream.collect() == "".join(deltas)
    return "".join(deltas), None


def outcome(text, **arguments):
    first, *rest = [read(chunks, **arguments) for chunks in [*splits(text), *splits(text.encode())]]
    assert all(other == first for other in rest)
    return first


def action(name, value):
    return json.dumps({"action": name, "action_input": value})


@pytest.mark.parametrize(
    "text",
    [
        "Final Answer: 42 é",
        "Thought: I now know the final answer: yes.\nFinal Answer:\n\n42 é",
        "I know it. Final  Answer :42 é",
        "**Final Answer:** 42 é",
        "**Final Answer**: 42 é",
        "__Final Answer:__\n42 é",
        "**Final** **Answer:** 42 é",
        "**Final Answer: 42** é",
        "## Final Answer: 42 é",
        'I must write "Final Answer:" next.\nFinal Answer: 42 é',
        "No `<think>` tags here.\nFinal Answer: 42 é",
        "[THINK]Final Answer: 7[/THINK]Final Answer: 42 é</s>",
        "Hm<|channel>thought\nFinal Answer: 7<channel|>Final Answer: 42 é<turn|>",
        '<tool_call>{"name": "say", "arguments": {}} Final Answer: 7</tool_call>Final Answer: 42 é',
        "The SemiFinal Answer: 7\nFinal Answer: 42 é",
        "<think>Final Answer: 7? " + action("Final Answer", "8") + "</think>Final Answer: 42 é",
        "Action: search\nAction Input: what is Final Answer: 7\nFinal Answer: 42 é",
        action("search", "x Final Answer: 7") + "\n# Final Answer: 42 é",
        "A set {a, b} or {x} or {'q' Final\n}}.\nFinal Answer: 42 é",
        action("Final Answer", "42 é"),
        "Thought: done\nAction:\n```json\n" + action("FINAL ANSWER", "42 é") + "\n```\nBye.",
        '{"action_input": "42 \\u00e9", "action": "final answer"}',
        '{"action_input": "secret", "action": "search"}\n' + action("final_answer", "42 é"),
        '{"thought": {"action_input": "no"}, "action": "Final Answer", "action_input": "42 é"}',
        "{\n  action: 'Final Answer',\n  action_input: '42 é',\n}",
        action("Final Answer", "42 é") * 2,
        action("Final Answer", "42 é") + "\nFinal Answer: again",
    ],
)
def test_only_the_answer_is_given(text):
    assert outcome(text) == ("42 é", None)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Final Answer: **bold** {x}\n", "**bold** {x}\n"),
        ("**Final Answer: 2*3**", "2*3"),
        ("**Final Answer:** **42**", "**42**"),
        ("Final Answer: a Final Answer: b", "a Final Answer: b"),
        ("Final Answer: use <think> and </think>", "use <think> and </think>"),
        ("Final Answer:\n<reasoning>a</reasoning>\nb", "<reasoning>a</reasoning>\nb"),
        ("Final Answer:", ""),
        (action("Final Answer", 'a } "b"\n{'), 'a } "b"\n{'),
        (action("Final Answer", {"a": [1, "é"]}), '{"a": [1, "é"]}'),
        (action("Final Answer", 42), "42"),
    ],
)
def test_the_answer_is_kept_as_it_is(text, answer):
    assert outcome(text) == (answer, None)


@pytest.mark.parametrize(
    ("text", "given", "error"),
    [
        ("", "", NoFinalAnswerError),
        ("Thought: hm\nAction: search", "", NoFinalAnswerError),
        ("<think>Final Answer: 7", "", NoFinalAnswerError),
        (action("search", "Final Answer: 7"), "", NoFinalAnswerError),
        (action("search", {"action": "Final Answer", "action_input": "7"}), "", NoFinalAnswerError),
        (action("Final Answer Tool", "7"), "", NoFinalAnswerError),
        ('{"action_input": "7"', "", NoFinalAnswerError),
        ('{"action": "Final Answer"}', "", pj.ParseError),
        (action("Final Answer", "half")[:-2], "half", pj.TruncatedError),
        (action("Final Answer", "a") + action("Final Answer", "b"), "a", pj.AmbiguousError),
        (action("Final Answer", "a")[:-1] + ', "action_input": "b"}', "a", pj.AmbiguousError),
        (action("Final Answer", "a")[:-1] + ', "action": "b"}', "a", pj.AmbiguousError),
        (action("Final Answer", "a") + "</think>", "a", pj.AmbiguousError),
        ("Final Answer: 7</think>8", "7", pj.AmbiguousError),
    ],
)
def test_no_answer_or_a_doubtful_one_raises(text, given, error):
    assert outcome(text) == (given, error)


def test_the_answer_arrives_with_the_chunk_that_holds_it():
    chunks = ['{"action": "Final Answer", "action_input": "a', "b\\", 'nc"', "}"]
    assert list(pj.stream(chunks).final_answer()) == ["a", "b", "\nc"]
    assert list(pj.stream(["Final Ans", "wer: a", " b"]).final_answer()) == ["a", " b"]


def test_own_prefix():
    assert outcome("Final Answer: no\nThe  answer is 7", prefix="The answer is") == ("7", None)
    assert outcome("思考。最终答案：七", prefix="最终答案：") == ("七", None)
    with pytest.raises(ValueError, match="prefix"):
        pj.stream([]).final_answer(" ** ")


def test_stream_prefix():
    assert outcome("Hm.\n**Final Answer:** 7", stream_prefix=True) == ("**Final Answer:** 7", None)
    final = '{ "action_input": "a\\n}", "action": "Final Answer"}'
    assert outcome(f"{action('look', 'x')}\n```\n{final}\n```", stream_prefix=True) == (final, None)


def test_stream_prefix_stops_where_a_mended_action_does():
    final = '{"action": "Final Answer", "action_input": "a\nb"}'
    assert outcome(final + "\n```\nThought: more", stream_prefix=True) == (final, None)
    assert outcome(final + " Then {x}", stream_prefix=True) == (final, None)


def test_a_length_stop():
    cut = events("chat", Reply("Final Answer: 12", finish="length"))
    assert read(cut) == ("12", pj.TruncatedError)
    assert read(cut, {"allow_truncated": True}) == ("12", None)
    assert read(events("chat", Reply("Thought: h", finish="length"))) == ("", pj.TruncatedError)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fine", ("Fine", None)),
        ("F", ("F", None)),
        ('{"a": 1}', ('{"a": 1}', None)),
        ("Final Answer: 7", ("7", None)),
        (action("Final Answer", "7"), ("7", None)),
        ("<think>hm</think>Final Answer: 7", ("7", None)),
        ("<think>hm</think>Fine", ("Fine", None)),
        ("Thought: secret\nAction: look", ("", NoFinalAnswerError)),
    ],
)
def test_the_final_answer_phase(text, expected):
    for size in (1, 99):
        assert read(events("responses", Reply(text, commentary="Wait.", size=size))) == expected


def test_limits_and_bad_input():
    assert read(["Final Answer: a", "b" * 9], {"max_chars": 20})[1] is pj.LimitError
    assert read([b"Final Answer: a", b"\xff"]) == ("a", pj.ParseError)
    assert type(pickle.loads(pickle.dumps(NoFinalAnswerError("no")))) is NoFinalAnswerError


PARTS = ["Final Answer", ":", "**", '"', "'", "{", "}", "[", "]", ",", " ", "\n", "a", "\\", "//"]
PARTS += ['{"action": ', '"Final Answer"', '"action_input": ', "<think>", "</think>", '"x"']


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), st.booleans())
def test_chunking_never_matters(text, stream_prefix):
    for reply in (text, '{"action": "Final Answer"' + text):
        at_once = read([reply], stream_prefix=stream_prefix)
        assert at_once == read(list(reply), stream_prefix=stream_prefix)


def test_a_schema_is_refused():
    with pytest.raises(TypeError, match="takes no schema"):
        pj.stream(["Final Answer: 7"], schema=int).final_answer()


def test_wrong_types_are_refused():
    with pytest.raises(TypeError, match="prefix must be a string"):
        pj.stream([]).final_answer(["Final", "Answer"])
    with pytest.raises(TypeError, match="not int"):
        FinalAnswer({}).feed(7)


def test_emphasis_that_is_left_open_ends_with_its_line():
    assert outcome("**Final Answer: 7\n**8**") == ("7\n**8**", None)


def test_a_long_answer_that_is_let_through_cut_off_lists_the_repair():
    reply = Reply("Final Answer: " + "a" * 2000, finish="length", size=1)
    stream = pj.stream(events("chat", reply), allow_truncated=True)
    assert "".join(stream.final_answer()) == "a" * 2000
    assert [(repair.kind, repair.pos) for repair in stream.repairs] == [("truncated", 2014)]


def test_an_answer_cannot_go_on_in_another_message():
    items = [*events("anthropic", Reply("Final Answer: 7")), *events("anthropic", Reply("8"))]
    assert read(items) == ("7", pj.AmbiguousError)


def test_thinking_that_ends_before_it_starts_to_answer():
    assert outcome("1 > 0</think>Final Answer: 7") == ("7", None)
