"""Each speed target, as a ratio to a peer in the same run."""

import os
import shutil
import subprocess
import sys
from functools import partial
from importlib import import_module
from unittest import mock

import chains
import peers
import pytest
import ways
from race import Way, race
from report import Faster, Within, target_row
from workloads import KB, MB, Document, Workload, spell_size

import partialjson

SECONDS = 1.5
REPORTED = Faster()


def row(name, what, workload, ours, against):
    """`ours` lists our ways to do the work, and `against` maps each peer to its target."""
    size = spell_size(workload.size)
    return f"{name}-{size}", (f"{size} {what}", workload, ours, against)


def chain_row(name, what, workload, parser, target, others):
    ours, stock = chains.parser_pair(parser)
    return row(name, what, workload, [ours], {stock: target, **others})


SNAPSHOT = [ways.VALUE, ways.VALUE_ON_CHANGE]
FEED_PEERS = {peers.RUST_FEED: Faster(2, aim=3), peers.RUST_CONSUME: REPORTED}
REPAIR_PEERS = {peers.JSON_REPAIR: Faster(25), peers.FAST_REPAIR: Faster(1.2, aim=2)}
PLAIN_CHAIN = {chains.STRINGS: Within(1.1)}
CALL_CHAIN = {chains.CALL_STRINGS: Within(1.1), chains.CALLER_ALONE: REPORTED}
TEN_KB = Workload(10 * KB)

# fmt: off
ROWS = dict([
    *[row("feed", "records", Workload(size), [ways.FEED], FEED_PEERS)
      for size in (KB, 10 * KB, 100 * KB)],
    *[row("snapshot", "records", Workload(size), SNAPSHOT,
          {peers.JITER_SO_FAR: Faster(times), peers.RUST_VALUE: live})
      for size, times, live in
      [(KB, 4, Faster(1, aim=2)), (10 * KB, 30, Faster(1, aim=2)), (100 * KB, 150, REPORTED)]],
    row("stream", "records", TEN_KB, [ways.SNAPSHOTS], {peers.JITER_SO_FAR: Faster(25)}),
    row("items", "records", Workload(100 * KB), [ways.ITEMS], {peers.IJSON_ITEMS: Faster(1.5)}),
    row("events", "records", Workload(100 * KB), [ways.EVENTS], {peers.IJSON_EVENTS: Faster(1)}),
    *[row("typed", "records", Workload(size), [ways.TYPED_VALUE, ways.TYPED],
          {peers.PYDANTIC_SO_FAR: Faster(times)})
      for size, times in [(KB, 1), (10 * KB, 8)]],
    row("loads-valid", "valid", TEN_KB, [ways.LOADS],
        {peers.JSON: Faster(1), peers.JITER: Within(1.1)}),
    row("loads-fenced", "in prose and a fence", Workload(style="fenced"), [ways.LOADS],
        {peers.JSON_BARE: Faster(0.8)}),
    row("loads-damaged", "damaged on every line", Workload(style="damaged"), [ways.LOADS],
        REPAIR_PEERS),
    row("loads-one-fault", "with one trailing comma", Workload(style="one-fault"), [ways.LOADS],
        REPAIR_PEERS),
    row("streamed-damaged", "damaged on every line", Workload(style="damaged"), SNAPSHOT,
        {peers.MEND_STREAM: Faster(5)}),
    chain_row("chain-object", "records", TEN_KB, "JsonOutputParser", Faster(20), PLAIN_CHAIN),
    chain_row("chain-array", "root array", Workload(shape="root-array"), "JsonOutputParser",
              Faster(20), PLAIN_CHAIN),
    chain_row("chain-tools", "arguments", TEN_KB, "JsonOutputToolsParser", Faster(20), CALL_CHAIN),
    *[chain_row("chain-typed", "records", Workload(size), "PydanticOutputParser", REPORTED, {})
      for size in (KB, 10 * KB)],
])
# fmt: on


@pytest.mark.parametrize("name", ROWS)
def test_ratio(benchmark, targets, name):
    what, workload, ours, against = ROWS[name]
    document = Document(workload)
    field = [*ours, *against]
    best = dict(zip(field, race(benchmark, [(w, document) for w in field], SECONDS), strict=True))
    for way in ours:
        for peer, target in against.items():
            targets.append(
                target_row(f"{way.name}, {what}", peer.name, best[way], best[peer], target)
            )


@pytest.mark.parametrize("way", [ways.VALUE, ways.APPEND], ids=["snapshot", "append-patches"])
def test_long_string(benchmark, targets, way):
    documents = [Document(Workload(size, "string")) for size in (MB, 10 * KB)]
    times = race(benchmark, [(way, document) for document in documents], SECONDS)
    costs = [time / len(document.chunks) for time, document in zip(times, documents, strict=True)]
    work = f"{way.name}, 1MB string with escapes, per token"
    targets.append(target_row(work, "ourselves at 10KB", *costs, Within(1.5)))


@pytest.fixture
def uncompiled(tmp_path):
    """A second copy of the package, from its source alone."""
    libraries = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(partialjson.__path__[0], tmp_path / "partialjson", ignore=libraries)
    with mock.patch.dict(sys.modules), mock.patch("sys.path", [str(tmp_path), *sys.path]):
        for name in [name for name in sys.modules if name.startswith("partialjson")]:
            del sys.modules[name]
        assert import_module("partialjson.core.tokenizer").__file__.endswith(".py")
        yield import_module("partialjson")


def test_uncompiled(benchmark, targets, uncompiled):
    ours = Way("uncompiled", partial(ways.value_on_every_token, package=uncompiled))
    peer, document = peers.JITER_SO_FAR, Document(TEN_KB)
    times = race(benchmark, [(ours, document), (peer, document)], SECONDS)
    work = f"uncompiled {ways.VALUE.name}, 10KB records"
    targets.append(target_row(work, peer.name, *times, Faster(4)))


def test_import(benchmark, targets, tmp_path):
    times = {"partialjson": [], "json": []}
    # An install leaves bytecode behind, so let the first round write some.
    caching = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path)}

    def load(name):
        code = f"from time import process_time as now; t = now(); import {name}; print(now() - t)"
        seconds = subprocess.check_output([sys.executable, "-c", code], env=caching, cwd=tmp_path)
        times[name].append(float(seconds))

    benchmark.pedantic(lambda: load("partialjson"), teardown=lambda: load("json"), rounds=15)
    best = map(min, times.values())
    targets.append(target_row("`import partialjson`", "`import json`", *best, Within(4)))
