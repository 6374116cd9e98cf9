"""Turns the fuzzer's bytes into options and chunks, and checks every oracle on them."""

import random
import sys
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import oracles

# The first byte picks the options, the second the chunking, and the rest is the text.
HEADER = 2
OPTIONS = [
    {},
    {"allow_truncated": True},
    {"choose": "last"},
    {"choose": "first", "allow_truncated": True},
    {"extract": False},
    {"repair": False},
    {"extract": False, "repair": False},
    {"max_depth": 3, "max_chars": 60},
]
DEEPEST = 60  # the oracles recurse, though the parser does not


def check(data):
    flags, seed = data[:HEADER].ljust(HEADER, b"\0")
    text = data[HEADER:]
    if not flags & 0x80:
        text = text.decode(errors="surrogateescape")
    rng = random.Random(seed)
    cuts = [i for i in range(1, len(text)) if rng.random() < 1 / (1 + seed % 8)]
    chunks = [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]
    return oracles.check_all(chunks, **{"max_depth": DEEPEST, **OPTIONS[flags % len(OPTIONS)]})
