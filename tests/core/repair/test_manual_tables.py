"""The tables of docs/repair.md say what the parser does."""

import json
import re
from pathlib import Path

import pytest
from support.reading import parse, repair_kinds, spelled

import partialjson as pj

PAGE = (Path(__file__).parents[3] / "docs" / "repair.md").read_text(encoding="utf-8")


def rows(heading):
    """The first piece of code in each cell of the first table after `heading`."""
    table = re.search(r"(?m)^\|-.*\n((?:\|.*\n)+)", PAGE[PAGE.index(heading) :])[1]
    for line in table.splitlines():
        codes = [re.search(r"(``?)(.+?)\1(?!`)", cell) for cell in line.split(" | ")]
        yield [code and code[2].replace("⏎", "\n").replace("\\|", "|") for code in codes]


@pytest.mark.parametrize(("kind", "text", "value"), [*rows("## Spellings"), *rows("## Guesses")])
def test_each_repair(kind, text, value):
    assert spelled(parse(text)) == spelled(json.loads(value))
    assert kind in repair_kinds(text)


@pytest.mark.parametrize("row", list(rows("contradicts a guess"))[:-1])
def test_each_contradiction(row):
    with pytest.raises(pj.AmbiguousError):
        parse(row[1])


@pytest.mark.parametrize("row", list(rows("## What is refused")))
def test_each_refusal(row):
    with pytest.raises(getattr(pj, row[1])):
        parse(row[0])
