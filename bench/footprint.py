"""Growth in resident memory, which also sees what native code holds. Each needs a new process."""

import contextlib
import itertools

import psutil
from workloads import MB, endless_records

import partialjson as pj

REPLIES = [
    '{"name": "France", "tags": ["a", 1.5, null]}',
    "Sure:\n```json\n{name: 'Spain', rank: 12345678901234567890,}\n```",
    '{"name": "Japan", "population": 12',
    '{"a": "\\d"} {"b": 2}',
    "no JSON here",
    '{"a": [1, : }',
    b'{"a": "caf\xe9"}',
]


def resident():
    return psutil.Process().memory_info().rss


def dropped_items(size, spell):
    chunks, expected = endless_records(size, spell)
    before = peak = resident()
    for count, _ in enumerate(pj.stream(chunks, max_chars=200 * MB).items("[*]", drop=True), 1):
        if count % 1000 == 0:
            peak = max(peak, resident())
    assert count == expected
    return peak - before


def million_parses():
    readers = [
        pj.loads,
        lambda reply: list(pj.stream([reply[:12], reply[12:]])),
        lambda reply: list(pj.stream([reply[:12], reply[12:]]).events()),
    ]
    work = itertools.cycle(itertools.product(readers, REPLIES))

    def parse(count):
        succeeded = 0
        for read, reply in itertools.islice(work, count):
            with contextlib.suppress(pj.ParseError):
                read(reply)
                succeeded += 1
        assert 0 < succeeded < count

    parse(50_000)  # the allocator and the collector settle
    before = resident()
    parse(1_000_000)
    return resident() - before
