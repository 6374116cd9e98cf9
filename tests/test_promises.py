"""The README's promises, as properties."""

import contextlib
import copy
import json

import json5
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import oracles
from support.reading import feed_all, load_cases, outcome, spelled

import partialjson as pj
from partialjson.testing import chunkings, json_values, messy_replies

OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "extract": st.booleans(),
        "repair": st.booleans(),
        "allow_truncated": st.booleans(),
        "choose": st.sampled_from(["first", "last"]),
        "max_depth": st.integers(1, 4),
        "max_chars": st.integers(1, 200),
    },
)
DEBRIS = st.sampled_from([*"\"'\\,:{}[]()#\n 1a", "", "```", "</think>", "...", '{"id": 1}'])


@st.composite
def damaged_texts(draw):
    samples = st.sampled_from([case["text"] for case in load_cases() if len(case["text"]) < 300])
    text = draw(samples | messy_replies().map(lambda reply: reply.text))
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(DEBRIS) + text[at + draw(st.integers(0, 2)) :]
    return text


@given(json_values(), st.sampled_from([None, 2]), st.booleans(), st.booleans(), st.data())
def test_exact(value, indent, ascii_only, fenced, data):
    text = json.dumps(value, indent=indent, ensure_ascii=ascii_only)
    text = f"```json\n{text}\n```" if fenced else text
    parser = pj.Parser()
    assert spelled(feed_all(parser, data.draw(chunkings(text.encode())))) == spelled(value)
    assert parser.repairs == []


@given(messy_replies(sloppy=False), st.data())
def test_valid_json_in_any_wrapping_needs_no_repair(reply, data):
    parser = pj.Parser()
    assert spelled(feed_all(parser, data.draw(chunkings(reply.text)))) == spelled(reply.value)
    assert {repair.kind for repair in parser.repairs} <= {"discarded_document"}


@given(messy_replies(), st.data())
def test_a_sloppy_value_comes_back_equal(reply, data):
    chunks = data.draw(chunkings(reply.text))
    assert spelled(pj.stream(chunks).collect()) == spelled(reply.value)
    oracles.check_all(chunks)


@given(json_values(containers_only=True), st.sampled_from([None, 2]))
def test_json5_comes_back_equal(value, indent):
    assert spelled(pj.loads(json5.dumps(value, indent=indent))) == spelled(value)


@given(damaged_texts(), st.booleans(), OPTIONS, st.data())
def test_every_oracle_holds_on_damaged_text(text, as_bytes, options, data):
    oracles.check_all(data.draw(chunkings(text.encode() if as_bytes else text)), **options)


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: case["id"])
def test_every_oracle_holds_on_the_samples(case):
    oracles.check_all(case.get("chunks") or list(case["text"]) or [""], choose="last")


@given(json_values(containers_only=True), st.sampled_from([None, 1]), st.booleans())
def test_nothing_is_lost_silently_from_a_prefix(value, indent, ascii_only):
    text = json.dumps(value, indent=indent, ensure_ascii=ascii_only)
    for end in range(1, len(text)):
        with pytest.raises(pj.TruncatedError) as raised:
            pj.loads(text[:end])
        assert oracles.grows(raised.value.partial, value)


def vandalize(value):
    """Change every container that lets us."""
    if isinstance(value, dict | list):
        for child in list(value.values() if isinstance(value, dict) else value):
            vandalize(child)
        with contextlib.suppress(TypeError):
            value.clear()


class SafeToKeep(RuleBasedStateMachine):
    """A parser whose values are tampered with stays in step with one that is left alone."""

    @initialize(text=damaged_texts(), listens=st.booleans())
    def start(self, text, listens):
        self.rest = text
        self.events = []
        self.parser = pj.Parser(self.events.append if listens else None)
        self.twin = pj.Parser()
        self.kept = []
        self.closed = False

    def keep(self, value):
        self.kept.append((value, spelled(value)))

    @precondition(lambda self: not self.closed)
    @rule(size=st.integers(0, 40))
    def feed(self, size):
        chunk, self.rest = self.rest[:size], self.rest[size:]
        assert self.parser.feed(chunk) == self.twin.feed(chunk)
        while self.events:
            self.keep(getattr(self.events.pop(), "value", None))

    @rule()
    def look(self):
        self.keep(self.parser.value)
        assert self.kept[-1][1] == spelled(copy.deepcopy(self.twin.value))

    @precondition(lambda self: self.kept)
    @rule(data=st.data())
    def tamper(self, data):
        vandalize(self.kept.pop(data.draw(st.integers(0, len(self.kept) - 1)))[0])

    @rule()
    def close(self):
        if not self.closed:
            self.feed(len(self.rest))
        self.closed = True
        assert outcome(self.parser.close) == outcome(self.twin.close)
        with contextlib.suppress(pj.ParseError):
            self.keep(self.parser.close())

    @invariant()
    def kept_values_never_change(self):
        assert all(spelled(value) == then for value, then in self.kept)


TestSafeToKeep = SafeToKeep.TestCase
