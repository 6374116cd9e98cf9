"""The documents that are timed, cut as a real model would send them."""

import itertools
import json
import random
import re
from dataclasses import dataclass
from functools import cache

from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
KB, MB = 1000, 1000_000

WORDS = (
    "the river old market north city people trade winter stone bridge of and with between harbour "
    "grows quiet museum railway famous small garden mountain language festival island coast"
).split()
CHINESE = "城市 河流 历史 市场 人们 冬天 铁路 花园 语言 节日 ， 。 😀 🚀 🌏".split()
CODE = ['\tprint("{0}: %s\\n" % {1})', 'if re.match(r"\\d+\\s{0}", {1}):', '\t{0} = "C:\\\\{1}"']

ACCENTED = [*WORDS, "café", "Zürich", "São", "años", "東京", "Москва"]
FILE = [
    "def {0}_{1}(path, limit=10):",
    '    """The {0} of each {1}, in order."""',
    "    for {0} in sorted({1}):",
    '        if {0}.name == "{1}":',
    '            print(f"{{{0}}}: {1}\\n")',
    "    return {0} + {1}\n",
]


def sentence(rng, words=WORDS, space=" "):
    return space.join(rng.choices(words, k=rng.randint(4, 9)))


def record(rng, words=WORDS):
    return {
        "id": rng.randrange(100_000),
        "name": rng.choice(words).title(),
        "score": round(rng.uniform(0, 100), 2),
        "active": rng.random() < 0.5,
        "tags": rng.sample(words, 2),
        "note": sentence(rng, words),
    }


def nest(rng):
    value = rng.choice(WORDS)
    for _ in range(25):
        value = {rng.choice(WORDS): [value]}
    return value


def line_of(lines):
    return lambda rng: rng.choice(lines).format(*rng.sample(WORDS, 2)) + "\n"


def as_items(parts):
    return {"items": parts}


def as_text(parts):
    return {"text": "".join(parts)}


def as_file(parts):
    return {"path": "src/towns.py", **as_text(parts)}


def as_members(parts):
    return {f"k{i}": part for i, part in enumerate(parts)}


# How to make one part of each shape, and how the parts make a document.
SHAPES = {
    "records": (record, as_items),
    "accented-records": (lambda rng: record(rng, ACCENTED), as_items),
    "flat-array": (lambda rng: rng.randrange(10**5), list),
    "flat-object": (lambda rng: rng.randrange(10**5), as_members),
    "root-array": (record, list),
    "numbers": (lambda rng: rng.choice([rng.randrange(10**6), round(rng.random(), 5)]), as_items),
    "deep": (nest, as_items),
    "string": (lambda rng: f'{sentence(rng)}, "{rng.choice(WORDS)}".\n', as_text),
    "chinese": (lambda rng: sentence(rng, CHINESE, ""), as_text),
    "code": (line_of(CODE), as_text),
    "file": (line_of(FILE), as_file),
}


def pretty(value):
    return json.dumps(value, indent=2, ensure_ascii=False)


def damaged(value):
    """Faults on every line: bare keys, single quotes, Python's constants and trailing commas."""
    text = re.sub(r'"(\w+)":', r"\1:", pretty(value)).replace('"', "'")
    text = text.replace(": true", ": True").replace(": false", ": False")
    return re.sub(r"\n *[\]}]", r",\g<0>", text)


def respelled(value):
    """Every key in a case that the schema does not have."""
    return re.sub(r'"\w+":', lambda key: key[0].title(), pretty(value))


STYLES = {
    "pretty": pretty,
    "compact": lambda value: json.dumps(value, separators=(",", ":"), ensure_ascii=False),
    "fenced": lambda value: f"Here is the list:\n\n```json\n{pretty(value)}\n```\n\nAnything else?",
    "damaged": damaged,
    "one-fault": lambda value: pretty(value)[:-2] + ",\n}",
    "respelled": respelled,
    "enveloped": lambda value: pretty({"output": value}),
    "reasoned": lambda value: f"<think>{' '.join(WORDS)}</think>\n{pretty(value)}",
    "call-in-text": lambda value: (
        f"<tool_call>\n{pretty({'name': 'Records', 'arguments': value})}\n</tool_call>"
    ),
}


@cache
def tokenizer():
    return Tokenizer.from_pretrained(TOKENIZER)


@cache
def tokens(text):
    decoder = DecodeStream()
    ids = tokenizer().encode(text, add_special_tokens=False).ids
    pieces = [piece for id in ids if (piece := decoder.step(tokenizer(), id))]
    assert "".join(pieces) == text
    return pieces


def blocks(text, size):
    return [text[i : i + size] for i in range(0, len(text), size)]


# The size of a chunk, in characters or, for a binary workload, in bytes.
BLOCKS = {"char": 1, "4B": 4, "16B": 16, "4KB": 4096}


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


@cache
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
        self.whole = self.text.encode() if workload.binary else self.text
        block = BLOCKS.get(workload.chunking)
        self.pieces = blocks(self.text, block) if block else tokens(self.text)
        self.encoded = [piece.encode() for piece in self.pieces]
        if workload.binary and block:
            self.encoded = blocks(self.whole, block)  # which cuts inside characters
        self.chunks = self.encoded if workload.binary else self.pieces


def endless_records(size, spell=json.dumps):
    """An array of `size` bytes of records, in chunks, that is never in memory as a whole."""
    rng = random.Random(0)
    chunk = "".join(spell(record(rng)) + ",\n" for _ in range(30))
    repeats = size // len(chunk) + 1
    return itertools.chain(["["], itertools.repeat(chunk, repeats), ["{}]"]), 30 * repeats + 1
