"""Memory stays flat, however much goes through."""

import json
import multiprocessing
from functools import partial

import footprint
import pytest
from report import spell_bytes, verdict
from workloads import MB

# One leaked object in every thirty parses would break the second limit.
CHECKS = {
    "dropped-items": (
        "100MB of records, `items(drop=True)`",
        partial(footprint.dropped_items, 100 * MB, json.dumps),
        10 * MB,
    ),
    "dropped-sloppy-items": (
        "30MB of single-quoted records, `items(drop=True)`",
        partial(footprint.dropped_items, 30 * MB, repr),
        10 * MB,
    ),
    "million-parses": ("a million parses, failed ones included", footprint.million_parses, MB),
}


@pytest.mark.parametrize("name", CHECKS)
def test_flat(targets, name):
    work, measure, limit = CHECKS[name]
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        grown = max(fresh.apply(measure), 0)
    target = f"under {spell_bytes(limit)}"
    targets.append(
        (f"extra memory: {work}", "", spell_bytes(grown), "", "", target, verdict(grown < limit))
    )
