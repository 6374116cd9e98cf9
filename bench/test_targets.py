"""Each speed target, as a ratio to a peer's quickest call in the same run."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from unittest import mock

import chains
import features
import peers
import pytest
import ways
from race import Way, race
from report import Faster, Match, Within, target_row
from workloads import KB, MB, Document, Workload, spell_size

import partialjson

SECONDS = float(os.environ.get("BENCH_SECONDS", 0.6))
REPORTED = Faster()


@dataclass(frozen=True)
class Row:
    """`against` maps a peer's call, or a tuple of its calls, to the target."""

    ours: Way
    what: str
    workload: Workload
    against: dict


def sized(name, ours, what, fields, against, sizes=(10 * KB,)):
    return {
        f"{name}-{spell_size(size)}": Row(
            ours, f"{spell_size(size)} {what}", Workload(size, **fields), against
        )
        for size in sizes
    }


def chain(parser, target, others):
    ours, stock = chains.parser_pair(parser)
    return ours, {stock: target, **others}


WELL_AHEAD, AHEAD, CLOSE = Faster(1.5, aim=2), Faster(1, aim=1.5), Faster(0.7, aim=1)
CONSUME, LIVE = peers.RUST_CONSUME, peers.RUST_LIVE
REPAIRERS = {peers.FAST_REPAIRS: WELL_AHEAD, peers.JSON_REPAIRS: Faster(25)}
FILE, CHINESE, DAMAGED = {"shape": "file"}, {"shape": "chinese"}, {"style": "damaged"}
CHINESE_BYTES = {"shape": "chinese", "chunking": "4B", "binary": True}
JSON_CHAIN, JSON_RIVALS = chain("JsonOutputParser", Faster(20), {chains.STRINGS: Within(1.1)})
TOOL_CHAIN, TOOL_RIVALS = chain(
    "JsonOutputToolsParser", Faster(20), {chains.CALL_STRINGS: Within(1.1)}
)
TYPED_CHAIN, TYPED_RIVALS = chain("PydanticOutputParser", REPORTED, {})
PARSER_ALONE = chains.parser_pair("JsonOutputParser", "astream")[0]
# These do less than we do, or are ourselves.
BASELINES = {ways.LOADS, features.APART, PARSER_ALONE, chains.STRINGS, chains.CALL_STRINGS}

# fmt: off
ROWS = {
    **sized("feed-records", ways.FEED, "of records", {}, {CONSUME: WELL_AHEAD},
            [KB, 10 * KB, MB]),
    **sized("feed-file", ways.FEED, "of a file's content", FILE, {CONSUME: AHEAD}),
    **sized("feed-escapes", ways.FEED, "of code that is dense with escapes", {"shape": "code"},
            {CONSUME: AHEAD}),
    **sized("feed-prose", ways.FEED, "of prose in a string", {"shape": "string"}, {CONSUME: AHEAD},
            [10 * KB, MB]),
    **sized("feed-chinese", ways.FEED, "of Chinese", CHINESE, {CONSUME: AHEAD}),
    **sized("feed-bytes", ways.FEED, "of Chinese, 4 bytes a chunk", CHINESE_BYTES,
            {CONSUME: CLOSE}),
    **sized("stream-records", ways.SNAPSHOTS, "of records", {},
            {LIVE: Faster(2), peers.JITER_SO_FAR: Faster(25)}),
    **sized("stream-records", ways.SNAPSHOTS, "of records", {}, {LIVE: WELL_AHEAD}, [MB]),
    **sized("stream-file", ways.SNAPSHOTS, "of a file's content", FILE, {LIVE: REPORTED}),
    **sized("stream-chinese", ways.SNAPSHOTS, "of Chinese", CHINESE, {LIVE: AHEAD}),
    **sized("stream-bytes", ways.SNAPSHOTS, "of Chinese, 4 bytes a chunk", CHINESE_BYTES,
            {LIVE: CLOSE}),
    **sized("value-every-token", ways.VALUE, "of records", {},
            {peers.JITER_SO_FAR: Faster(30), LIVE: Faster(1, aim=2)}),
    **sized("value-on-change", ways.VALUE_ON_CHANGE, "of records", {}, {LIVE: Faster(1, aim=2)},
            [KB, 10 * KB, 100 * KB]),
    **sized("stream-damaged", ways.SNAPSHOTS, "damaged on every line", DAMAGED,
            {peers.MEND_STREAM: Faster(5)}),
    **sized("items-accented", ways.ITEMS, "of records, some not ASCII",
            {"shape": "accented-records"}, {peers.IJSON_ITEMS: WELL_AHEAD}, [100 * KB]),
    **sized("items-ascii", ways.ITEMS, "of records", {}, {peers.IJSON_ITEMS: WELL_AHEAD},
            [100 * KB]),
    **sized("events", ways.EVENTS, "of records", {}, {peers.IJSON_EVENTS: Faster(1)}, [100 * KB]),
    **sized("typed-stream", ways.TYPED, "of records", {}, {peers.PYDANTIC_SO_FAR: Faster(1)}, [KB]),
    **sized("typed-stream", ways.TYPED, "of records", {}, {peers.PYDANTIC_SO_FAR: Faster(8)}),
    **sized("typed-value", ways.TYPED_VALUE, "of records", {}, {peers.PYDANTIC_SO_FAR: Faster(8)}),
    **sized("typed-loads-fits", ways.TYPED_LOADS, "that fits", {},
            {peers.PYDANTIC: Within(1.2)}),
    **sized("typed-loads-dicts", ways.DICT_LOADS, "that fits", {},
            {peers.PYDANTIC_DICTS: Within(1.2)}),
    **sized("typed-loads-respelled", ways.TYPED_LOADS, "with every key misspelled",
            {"style": "respelled"}, {peers.PYDANTIC: Within(5)}),
    **sized("typed-loads-enveloped", ways.TYPED_LOADS, "in an envelope", {"style": "enveloped"},
            {peers.PYDANTIC: Within(5)}),
    **sized("loads-valid", ways.LOADS, "valid", {},
            {peers.JITER: Within(1.1), peers.JSON: Faster(1)}),
    **sized("loads-on-repair", features.LOADS_ON_REPAIR, "valid", {}, {ways.LOADS: Within(1.1)}),
    **sized("loads-short", ways.LOADS, "valid", {"style": "compact"}, {peers.JITER: REPORTED},
            [100]),
    **sized("loads-file", ways.LOADS, "of a file's content", FILE, {peers.JITER: REPORTED}),
    **sized("loads-chinese", ways.LOADS, "of Chinese", CHINESE, {peers.JITER: REPORTED}),
    **sized("loads-fenced", ways.LOADS, "in prose and a fence", {"style": "fenced"},
            {peers.JSON_BARE: Faster(0.8)}),
    **sized("loads-damaged", ways.LOADS, "damaged on every line", DAMAGED, REPAIRERS),
    **sized("loads-damaged", ways.LOADS, "damaged on every line", DAMAGED,
            {peers.FAST_REPAIRS: WELL_AHEAD}, [200, MB]),
    **sized("loads-one-fault", ways.LOADS, "with one trailing comma", {"style": "one-fault"},
            REPAIRERS),
    **sized("merge", features.MERGED[0], "of records", {}, {features.APART: Within(1)},
            [KB, 10 * KB, MB]),
    **sized("chain-object", JSON_CHAIN, "of records", {}, JSON_RIVALS),
    **sized("chain-array", JSON_CHAIN, "in a root array", {"shape": "root-array"}, JSON_RIVALS),
    **sized("chain-tools", TOOL_CHAIN, "of arguments", {}, TOOL_RIVALS),
    **sized("chain-typed", TYPED_CHAIN, "of records", {}, TYPED_RIVALS, [KB, 10 * KB]),
    **sized("map-step", chains.mapped("astream"), "of records", {},
            {PARSER_ALONE: Within(2, aim=1.3)}, [2 * KB, 10 * KB]),
}
# fmt: on


@pytest.mark.parametrize("name", ROWS)
def test_ratio(benchmark, targets, results, name):
    row = ROWS[name]
    document = Document(row.workload)
    rivals = [calls if isinstance(calls, tuple) else (calls,) for calls in row.against]
    field = [row.ours, *[call for calls in rivals for call in calls]]
    best = dict(zip(field, race(benchmark, [(w, document) for w in field], SECONDS), strict=True))
    for calls, target in zip(rivals, row.against.values(), strict=True):
        peer = min(calls, key=best.get)
        work = f"{row.ours.name}, {row.what}"
        targets.append(target_row(work, peer.name, best[row.ours], best[peer], target))
        times = best[row.ours], best[peer]
        match = Match(row.ours.name, row.what, peer.name, *times, peer not in BASELINES)
        results.matches.setdefault(name, []).append(match)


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
    peer, document = peers.JITER_SO_FAR, Document(Workload())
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
