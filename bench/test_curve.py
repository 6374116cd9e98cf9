"""Cost per token against document size. `plot.py` draws it."""

import chains
import peers
import pytest
import ways
from race import race
from workloads import KB, MB, Document, Workload, spell_size

# Each way's name in the picture, and the largest size that it reads in reasonable time.
CURVES = {
    ways.VALUE: ("partialjson, a snapshot on every token", MB),
    ways.VALUE_ON_CHANGE: ("partialjson, a snapshot on every change", MB),
    ways.FEED: ("partialjson, feed only", MB),
    peers.RUST_VALUE: ("streaming-json-parser (Rust), mutable value", MB),
    peers.RUST_CONSUME: ("streaming-json-parser (Rust), consume only", MB),
    peers.MEND_STREAM: ("jsonmend", MB),
    peers.JITER_SO_FAR: ("jiter on the text so far", 30 * KB),
    chains.STOCK_SO_FAR: ("LangChain on the text so far", 10 * KB),
}


@pytest.mark.parametrize("size", [300, KB, 3 * KB, 10 * KB, 30 * KB, 100 * KB, MB], ids=spell_size)
def test_curve(benchmark, results, size):
    document = Document(Workload(size))
    field = {way: label for way, (label, largest) in CURVES.items() if size <= largest}
    times = race(benchmark, [(way, document) for way in field], seconds=1)
    for label, time in zip(field.values(), times, strict=True):
        results.curve.setdefault(label, {})[len(document.text)] = time / len(document.chunks)
