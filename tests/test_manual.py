import json
import re

import pytest
from support.manual import ROOT, run_page
from support.reading import parse, repair_kinds, spelled

import partialjson as pj

PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("standalone", "repair", "reference", "testing")),
]


def rows(pattern):
    found = re.findall(pattern, (ROOT / "docs/repair.md").read_text(encoding="utf-8"), re.M)
    assert found
    return [[cell.replace("⏎", "\n") for cell in row] for row in found]


MENDED = rows(r"^\| `([a-z_]+)` \| `(.*)` \| `(.*)` \|$")


@pytest.mark.parametrize("page", PAGES)
def test_examples(page):
    run_page(page)


@pytest.mark.parametrize(("kind", "text", "value"), MENDED)
def test_the_table_of_repairs(kind, text, value):
    assert spelled(parse(text)) == spelled(json.loads(value))
    assert kind in repair_kinds(text)


@pytest.mark.parametrize(("text", "error"), rows(r"^\| `(.*)` \| `(\w+Error)` \|"))
def test_the_table_of_refusals(text, error):
    with pytest.raises(pj.ParseError) as raised:
        parse(text)
    assert raised.type.__name__ == error


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(
            r"\]\(((?!http)[\w./-]+\.\w+)[#)]", page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).exists(), (page.name, target)
