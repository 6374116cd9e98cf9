"""The documents that are timed, cut as a real model would send them."""

import itertools
import json
import random
import re
from dataclasses import dataclass
from functools import cache

from tokenizers import Tokenizer

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
KB, MB = 1000, 1000_000

WORDS = (
    "the river old market north city people trade winter stone bridge of and with between harbour "
    "grows quiet museum railway famous small garden mountain language festival island coast"
).split()
CHINESE = "城市 河流 历史 市场 人们 冬天 铁路 花园 语言 节日 ， 。 😀 🚀 🌏".split()
CODE = ['\tprint("{0}: %s\\n" % {1})', 'if re.match(r"\\d+\\s{0}", {1}):', '\t{0} = "C:\\\\{1}"']


def sentence(rng, words=WORDS, space=" "):
    return space.join(rng.choices(words, k=rng.randint(4, 9)))


def record(rng):
    return {
        "id": rng.randrange(100_000),
        "name": rng.choice(WORDS).title(),
        "score": round(rng.uniform(0, 100), 2),
        "active": rng.random() < 0.5,
        "tags": rng.sample(WORDS, 2),
        "note": sentence(rng),
    }


def nest(rng):
    value = rng.choice(WORDS)
    for _ in range(25):
        value = {rng.choice(WORDS): [value]}
    return value


def as_items(parts):
    return {"items": parts}


def as_text(parts):
    return {"text": "".join(parts)}


# How to make one part of each shape, and how the parts make a document.
SHAPES = {
    "records": (record, as_items),
    "root-array": (record, list),
    "numbers": (lambda rng: rng.choice([rng.randrange(10**6), round(rng.random(), 5)]), as_items),
    "deep": (nest, as_items),
    "string": (lambda rng: f'{sentence(rng)}, "{rng.choice(WORDS)}".\n', as_text),
    "chinese": (lambda rng: sentence(rng, CHINESE, ""), as_text),
    "code": (lambda rng: rng.choice(CODE).format(*rng.sample(WORDS, 2)) + "\n", as_text),
}


def pretty(value):
    return json.dumps(value, indent=2, ensure_ascii=False)


def damaged(value):
    """Faults on every line: bare keys, single quotes, Python's constants and trailing commas."""
    text = re.sub(r'"(\w+)":', r"\1:", pretty(value)).replace('"', "'")
    text = text.replace(": true", ": True").replace(": false", ": False")
    return re.sub(r"\n *[\]}]", r",\g<0>", text)


STYLES = {
    "pretty": pretty,
    "compact": lambda value: json.dumps(value, separators=(",", ":"), ensure_ascii=False),
    "fenced": lambda value: f"Here is the list:\n\n```json\n{pretty(value)}\n```\n\nAnything else?",
    "damaged": damaged,
    "one-fault": lambda value: pretty(value)[:-2] + ",\n}",
}


@cache
def tokenizer():
    return Tokenizer.from_pretrained(TOKENIZER).compile()


@cache
def tokens(text):
    decoder = tokenizer().decode_stream()
    ids = tokenizer().encode(text, add_special_tokens=False).ids
    pieces = [piece for piece in map(decoder.step, ids) if piece]
    assert "".join(pieces) == text
    return pieces


def blocks(text):
    return [text[i : i + 4096] for i in range(0, len(text), 4096)]


CHUNKINGS = {"token": tokens, "char": list, "4KB": blocks}


def spell_size(size):
    return f"{size // MB}MB" if size >= MB else f"{size // KB}KB" if size >= KB else f"{size}B"


@dataclass(frozen=True)
class Workload:
    size: int = 10 * KB
    shape: str = "records"
    style: str = "pretty"
    chunking: str = "token"
    binary: bool = False

    def __str__(self):
        form = "bytes" if self.binary else "str"
        return f"{spell_size(self.size)} {self.shape} {self.style} {self.chunking} {form}"


class Document:
    """A workload, made ready in each form that a contender takes."""

    def __init__(self, workload):
        make_part, join = SHAPES[workload.shape]
        spell = STYLES[workload.style]
        rng = random.Random(0)
        parts = [make_part(rng)]
        # Each step adds half of what seems to be missing, so it ends just past the size.
        while (size := len(spell(join(parts)).encode())) < workload.size:
            missing = (workload.size - size) * len(parts) // size
            parts += [make_part(rng) for _ in range(max(min(missing // 2, 4 * len(parts)), 1))]
        if len(parts) > 1 and len(spell(join(parts[:-1])).encode()) + size > 2 * workload.size:
            parts.pop()  # just short of it is nearer
        self.value = join(parts)
        self.bare = pretty(self.value)
        self.text = spell(self.value)
        self.pieces = CHUNKINGS[workload.chunking](self.text)
        self.encoded = [piece.encode() for piece in self.pieces]
        self.whole = self.text.encode() if workload.binary else self.text
        self.chunks = self.encoded if workload.binary else self.pieces


def endless_records(size):
    """An array of `size` bytes of records, in chunks, that is never in memory as a whole."""
    rng = random.Random(0)
    chunk = "".join(json.dumps(record(rng)) + ",\n" for _ in range(30))
    repeats = size // len(chunk) + 1
    return itertools.chain(["["], itertools.repeat(chunk, repeats), ["{}]"]), 30 * repeats + 1
