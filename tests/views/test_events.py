import pickle
from collections import deque

from support.work import BYTES_A_CHARACTER, peak_memory

import partialjson as pj
from partialjson import Delta, Done, Reset, Start


def test_events():
    assert list(pj.stream(['{"a": ["x\\n', 'y\\tz", 1', "]}"]).events()) == [
        Start((), "object"),
        Start(("a",), "array"),
        Start(("a", 0), "string"),
        Delta(("a", 0), "x"),
        Delta(("a", 0), "\ny\tz"),
        Done(("a", 0), "x\ny\tz"),
        Done(("a", 1), 1),
        Done(("a",), ["x\ny\tz", 1]),
        Done((), {"a": ["x\ny\tz", 1]}),
    ]


def test_events_are_values():
    events = [Start((), "array"), Delta((0,), "x"), Done((0,), "x"), Reset()]
    assert repr(events[1:]) == "[Delta(path=(0,), text='x'), Done(path=(0,), value='x'), Reset()]"
    assert pickle.loads(pickle.dumps(events)) == events
    assert len({*events, Reset()}) == 4
    assert Delta((0,), "x") != Done((0,), "x")


def test_the_events_of_a_large_chunk_do_not_pile_up():
    text = "[" * 250 + "1," * 15_000 + "1" + "]" * 250
    for read in [
        lambda: deque(pj.stream([text]).events(), 0),
        lambda: pj.Parser(lambda event: None).feed(text),
    ]:
        assert peak_memory(read) <= BYTES_A_CHARACTER * len(text)
