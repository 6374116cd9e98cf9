import re

import pytest
from support.manual import ROOT, run_page

PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("standalone", "repair", "reference", "testing")),
]


@pytest.mark.parametrize("page", PAGES)
def test_examples(page):
    run_page(page)


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(
            r"\]\(((?!http)[\w./-]+\.\w+)[#)]", page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).exists(), (page.name, target)
