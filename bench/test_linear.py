"""Ten times the input costs about ten times the time and memory, however awkward it is."""

import json
import tracemalloc
from types import SimpleNamespace

import pytest
import ways
from race import Way, race
from report import Within, spell_bytes, target_row
from workloads import KB, MB, Document, Workload, spell_size

import partialjson as pj

SMALL, LARGE = 10 * KB, 100 * KB
ABOUT_TEN_TIMES = Within(15)
SECONDS = 0.5


def final(chunks):
    return pj.stream(chunks).collect()


def repaired(chunks):
    reply = pj.stream(chunks)
    return reply.collect(), len(reply.repairs)


def documents(chunks):
    return list(pj.stream(chunks).documents())


def items(chunks):
    return list(pj.stream(chunks).items("[*]"))


def nested(value):
    return json.loads("[" * 200 + json.dumps(value) + "]" * 200)


# The text before, the part that repeats and the text after; how it is read; what n repeats give.
AWKWARD = {
    "prose-brackets": ("", "see [2], {name} and [x] ", '\n{"a": 1}', final, lambda n: {"a": 1}),
    "inner-quotes": ('["', 'a "b" c ', '"]', final, lambda n: ['a "b" c ' * n]),
    "stray-backslashes": ('["', "\\d x ", '"]', final, lambda n: ["\\d x " * n]),
    "unclosed-comment": ('{"a": 1, /* ', "x * ", "", final, lambda n: pj.TruncatedError),
    "spaces-after-quote": ('{"a": "b"', " ", "}", final, lambda n: {"a": "b"}),
    "long-key": ('{"', "k", '": 1}', final, lambda n: {"k" * n: 1}),
    "long-bare-word": ('{"a": ', "w", "}", final, lambda n: {"a": "w" * n}),
    "half-written-tags": ("", "<thin </reason ", '\n{"a": 1}', final, lambda n: {"a": 1}),
    "glued-documents": ("", '{"a": 1}', "", documents, lambda n: [{"a": 1}] * n),
    "glued-repeats": ("", '{"a": 1}', "", final, lambda n: {"a": 1}),
    "deep-repairs": ("[" * 201, "'a', ", "1" + "]" * 201, repaired,
                     lambda n: (nested(["a"] * n + [1]), n)),
    "wide-array-items": ("[", "1234, ", "1234]", items, lambda n: [1234] * (n + 1)),
}  # fmt: skip


def peak_memory(way, document):
    tracemalloc.start()
    try:
        way.run(document)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("chunking", ["whole", "char"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward(benchmark, targets, name, chunking):
    before, part, after, read, expected = AWKWARD[name]

    def run(document):
        try:
            return read(document.chunks)
        except pj.ParseError as error:
            return type(error)

    def document(size):
        repeats = size // len(part)
        text = before + part * repeats + after
        chunks = [text] if chunking == "whole" else list(text)
        return SimpleNamespace(chunks=chunks, value=expected(repeats))

    entries = [(Way(name, run), document(size)) for size in (LARGE, SMALL)]
    times = race(benchmark, entries, SECONDS)
    peaks = [peak_memory(*entry) for entry in entries]
    work = f"{name}, {spell_size(LARGE)}, {'whole' if chunking == 'whole' else 'by character'}"
    against = f"ourselves at {spell_size(SMALL)}"
    targets.append(target_row(f"time: {work}", against, *times, ABOUT_TEN_TIMES))
    targets.append(target_row(f"memory: {work}", against, *peaks, ABOUT_TEN_TIMES, spell_bytes))


def test_append_patch_bytes(targets):
    strings = [Document(Workload(size, "string")) for size in (MB, 100 * KB)]
    sent = [len(json.dumps(ways.APPEND.run(document))) for document in strings]
    work = "bytes sent: append patches, 1MB string"
    targets.append(target_row(work, "ourselves at 100KB", *sent, ABOUT_TEN_TIMES, spell_bytes))
