"""Reads an input under many chunkings, and insists that they all agree."""

import functools
import json
import random
import subprocess
import sys
from pathlib import Path

import partialjson as pj


def spelled(value):
    """Spell a value so that 1, 1.0 and True differ."""
    return json.dumps(value, default=repr)


@functools.cache
def load_cases():
    files = sorted((Path(__file__).parent.parent / "cases").glob("*.jsonl"))
    cases = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    assert cases
    return [{"text": "".join(case.get("chunks", "")), **case} for case in cases]


def splits(text):
    yield [text]
    yield [text[i : i + 1] for i in range(len(text))]
    rng = random.Random(len(text))
    for _ in range(3):
        cuts = sorted(rng.randint(0, len(text)) for _ in range(len(text) // 4 + 1))
        yield [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def join_deltas(events):
    joined = []
    for event in events:
        if isinstance(event, pj.Delta) and joined and isinstance(joined[-1], pj.Delta):
            event = pj.Delta(event.path, joined.pop().text + event.text)
        joined.append(event)
    return joined


def outcome(read):
    try:
        return spelled(read())
    except pj.ParseError as error:
        return type(error), str(error), error.path, spelled(error.partial)


def feed_all(parser, chunks, finish_reason=None):
    for chunk in chunks:
        parser.feed(chunk)
    return parser.close(finish_reason)


def parse(text, finish_reason=None, **options):
    """The final value of `text`, or its error, once every chunking has given the same."""
    seen = []
    for chunks in splits(text):
        events = []
        parser = pj.Parser(events.append, **options)
        result = outcome(lambda: feed_all(parser, chunks, finish_reason))  # noqa: B023
        seen.append((result, parser.repairs, repr(join_deltas(events))))
        assert seen[-1] == seen[0], chunks
    if finish_reason is None:
        assert outcome(lambda: pj.loads(text, **options)) == result
    return parser.close()


def repair_kinds(text, **options):
    parser = pj.Parser(**options)
    feed_all(parser, [text])
    return [repair.kind for repair in parser.repairs]


def run_python(program):
    """What `program` prints in a new interpreter, which imports the build under test."""
    beside_the_package = Path(pj.__file__).parents[1]
    return subprocess.check_output(
        [sys.executable, "-c", program], text=True, cwd=beside_the_package
    )


def check(text, expected, **options):
    """`text` gives the `expected` value, or raises exactly that kind of error."""
    try:
        assert spelled(parse(text, **options)) == spelled(expected)
    except pj.ParseError as error:
        assert type(error) is expected
