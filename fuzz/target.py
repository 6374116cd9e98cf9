"""Turns the fuzzer's bytes into options and chunks, and checks the oracles on them."""

import random
import re
import sys
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import oracles

# The first byte picks the options and oracles, the second the chunking, and the rest is the text.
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


def stretched(text):
    """Repeat each character that a NUL follows, up to the end of the look-ahead or past it."""
    return re.sub(rb"(.)\0(.?)", lambda m: m[1] * (100 + sum(m[2])), text, count=4, flags=re.DOTALL)


def check(data, every_oracle=False):
    flags, seed = data[:HEADER].ljust(HEADER, b"\0")
    text = data[HEADER:]
    if flags & 0x40:
        text = stretched(text)
    if not flags & 0x80:
        text = text.decode(errors="surrogateescape")
    rng = random.Random(seed)
    cuts = [i for i in range(1, len(text)) if rng.random() < 1 / (1 + seed % 8)]
    chunks = [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]
    options = {"max_depth": DEEPEST, **OPTIONS[flags % len(OPTIONS)]}
    if every_oracle:
        return oracles.check_all(chunks, **options)
    # The slower oracles take turns, so that more inputs are tried.
    turn = flags >> 3 & 7
    if turn == 1:
        oracles.check_against_json(text)
    elif turn == 2:
        oracles.check_growth(chunks, **options)
    elif turn == 3:
        oracles.check_views(chunks, **options)
    return oracles.check_chunking(chunks, **options)
