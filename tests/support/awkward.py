"""Inputs that would show up a parser that is not linear. The benchmarks time the same ones."""

import json
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import partialjson as pj


def final(chunks):
    return pj.stream(chunks).collect()


def last_snapshot(chunks):
    return deque(pj.stream(chunks), maxlen=1)[0]


def count(view):
    """A reader that keeps none of the view's outputs."""
    return lambda chunks: sum(1 for _ in view(pj.stream(chunks)))


@dataclass(frozen=True)
class Awkward:
    """A text with a part that repeats. `gives(n)` is what `read` makes of `n` repeats."""

    before: str
    part: str
    after: str
    gives: Callable
    read: Callable = final

    def text(self, size):
        """About `size` characters, and what they give. `#####` in the part is its number."""
        n = size // len(self.part)
        parts = "".join(self.part.replace("#####", f"{i:05x}") for i in range(n))
        return self.before + parts + self.after, self.gives(n)

    def outcome(self, chunks):
        try:
            return self.read(chunks)
        except pj.ParseError as error:
            return type(error)


def nested(value):
    return json.loads("[" * 200 + json.dumps(value) + "]" * 200)


def a_is_one(_):
    return {"a": 1}


documents = count(lambda reply: reply.documents())
items = count(lambda reply: reply.items("[*]"))
dropped_items = count(lambda reply: reply.items("[*]", drop=True))
events = count(lambda reply: reply.events())

# fmt: off
AWKWARD = {
    "prose-brackets": Awkward("", "see [2], {name} and [x] ", '\n{"a": 1}', a_is_one),
    "half-written-tags": Awkward("", "<thin </reason ", '\n{"a": 1}', a_is_one),
    "long-reasoning": Awkward("<think>", 'try {"a": 2} or [3]\n', '</think>{"a": 1}', a_is_one),
    "prose-after": Awkward('{"a": 1}\n\n', "That is all, I think.\n", "", a_is_one),
    "glued-repeats": Awkward("", '{"a": 1}', "", a_is_one),
    "glued-documents": Awkward("", '{"a": 1}', "", lambda n: n, documents),
    "inner-quotes": Awkward('["', 'a "b" c ', '"]', lambda n: ['a "b" c ' * n]),
    "stray-backslashes": Awkward('["', "\\d x ", '"]', lambda n: ["\\d x " * n]),
    "raw-tabs": Awkward('["', "\t", '"]', lambda n: ["\t" * n]),
    "unclosed-comment": Awkward('{"a": 1, /* ', "x * ", "", lambda n: pj.TruncatedError),
    "spaces-after-quote": Awkward('{"a": "b"', " ", "}", lambda n: {"a": "b"}),
    "long-key": Awkward('{"', "k", '": 1}', lambda n: {"k" * n: 1}),
    "long-bare-word": Awkward('{"a": ', "w", "}", lambda n: {"a": "w" * n}),
    "deep-repairs": Awkward("[" * 201, "'a', ", "1" + "]" * 201, lambda n: nested(["a"] * n + [1])),
    "deep-events": Awkward("[" * 250, "1,", "1" + "]" * 250, lambda n: n + 501, events),
    "wide-array-items": Awkward("[", "1234, ", "1234]", lambda n: n + 1, items),
    "sloppy-dropped-items": Awkward("[", "{'id': 7, 'name': 'Ann'},\n", "{}]", lambda n: n + 1,
                                    dropped_items),
    "long-string-snapshots": Awkward('["', "a line\\n", '"]', lambda n: ["a line\n" * n],
                                     last_snapshot),
    "wide-array-snapshots": Awkward("[", "1234, ", "1234]", lambda n: [1234] * (n + 1),
                                    last_snapshot),
    "wide-object-snapshots": Awkward("{", '"#####": 1, ', '"a": 1}',
                                     lambda n: {f"{i:05x}": 1 for i in range(n)} | {"a": 1},
                                     last_snapshot),
}
# fmt: on
