import re

import pytest
from support.manual import ROOT, run_page

import partialjson
import partialjson.langchain
import partialjson.testing

PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("standalone", "repair", "reference", "testing")),
]


@pytest.mark.parametrize("page", PAGES)
def test_examples(page):
    run_page(page)


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
        for file, anchor in links:
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors(target), (page.name, file, anchor)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("module", [partialjson, partialjson.langchain, partialjson.testing])
def test_the_reference_has_every_public_name(module):
    named = re.findall(r"`(\w+)[`(]", (ROOT / "docs/reference.md").read_text(encoding="utf-8"))
    assert set(module.__all__) <= set(named)
