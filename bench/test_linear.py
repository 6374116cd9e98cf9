"""A token costs the same in ten times the input, and memory stays in bounds."""

import json
from dataclasses import replace
from types import SimpleNamespace

import chains
import pytest
import ways
from race import Way, race
from report import Within, spell, spell_bytes, target_row, verdict
from support.awkward import AWKWARD
from support.work import BYTES_A_CHARACTER, peak_memory
from workloads import KB, MB, Document, Workload, blocks, spell_size

LINEAR = Within(1.5)
SECONDS = 0.2

RECORDS, STRING = Workload(MB, chunking="16B"), Workload(MB, "string")
# Each way, and the larger of its two inputs.
SCALED = {
    "flat-array": (ways.SNAPSHOTS, Workload(600 * KB, "flat-array", "compact")),
    "flat-object": (ways.SNAPSHOTS, Workload(600 * KB, "flat-object", "compact")),
    "flat-array-value": (ways.VALUE, Workload(600 * KB, "flat-array", "compact")),
    "records": (ways.SNAPSHOTS, Workload(MB)),
    "typed-records": (ways.TYPED, Workload(MB)),
    "call-records": (ways.CALLS, Workload(MB)),
    "string": (ways.VALUE, STRING),
    "string-append": (ways.APPEND, STRING),
    "chain-diff": (chains.patcher(True, False), RECORDS),
    "chain-append": (chains.patcher("append", False), RECORDS),
    "chain-parallel": (chains.patcher("append", True), replace(RECORDS, size=300 * KB)),
    "chain-string": (chains.STRING_PATCHER, replace(RECORDS, shape="string")),
    "command-append": (ways.COMMAND_APPEND, Workload(10 * MB, "string", chunking="4KB")),
}


def per_character(benchmark, work, way, documents):
    """The row for the time that a character takes in the large document and in the small."""
    times = race(benchmark, [(way, document) for document in documents], SECONDS)
    costs = [time / len(document.text) for time, document in zip(times, documents, strict=True)]
    return target_row(f"time a character: {work}", "ourselves on a tenth", *costs, LINEAR)


@pytest.mark.parametrize("name", SCALED)
def test_scaled(benchmark, targets, name):
    way, large = SCALED[name]
    documents = [Document(large), Document(replace(large, size=large.size // 10))]
    work = f"{way.name}, {spell_size(large.size)} {large.shape}"
    targets.append(per_character(benchmark, work, way, documents))


@pytest.mark.parametrize(("size", "block"), [(800 * KB, MB), (100 * KB, 1)], ids=["whole", "char"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward(benchmark, targets, name, size, block):
    awkward = AWKWARD[name]
    documents = [
        SimpleNamespace(text=text, chunks=blocks(text, block), value=value)
        for text, value in map(awkward.text, (size, size // 10))
    ]
    way = Way(name, lambda document: awkward.outcome(document.chunks))
    work = f"{name}, {spell_size(size)}, {'by character' if block == 1 else 'whole'}"
    targets.append(per_character(benchmark, work, way, documents))

    document = documents[1]
    used = peak_memory(lambda: way.run(document)) / len(document.text)
    work = f"bytes a character: {work.replace(spell_size(size), spell_size(size // 10))}"
    limit = f"at most {BYTES_A_CHARACTER}"
    targets.append((work, "", spell(used), "", "", limit, verdict(used <= BYTES_A_CHARACTER)))


def test_command_patches(benchmark, targets):
    """RFC 6902 cannot append, so each read prints the whole string again."""
    way = ways.COMMAND_PATCHES
    documents = [Document(Workload(size, "string", chunking="4KB")) for size in (3 * MB, 300 * KB)]
    times = race(benchmark, [(way, document) for document in documents], SECONDS)
    costs = [time / len(way.run(document)) for time, document in zip(times, documents, strict=True)]
    work = f"time a byte printed: {way.name}, 3MB string"
    targets.append(target_row(work, "ourselves on a tenth", *costs, LINEAR))


def test_append_patch_bytes(targets):
    strings = [Document(Workload(size, "string")) for size in (MB, 100 * KB)]
    sent = [len(json.dumps(ways.APPEND.run(document))) for document in strings]
    work = "bytes sent: append patches, 1MB string"
    targets.append(target_row(work, "ourselves on a tenth", *sent, Within(15), spell_bytes))
