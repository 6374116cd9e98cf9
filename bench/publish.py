"""Writes a run's figures: all of them to a file that is not tracked, and some to the manual."""

import os
import platform
import re
import textwrap
from importlib.metadata import version
from pathlib import Path

from cpuinfo import get_cpu_info
from report import HEADLINES, SURVEY, TARGETS, markdown

from partialjson.cli.arguments import version as our_version

RESULTS = Path(__file__).parent / "results.md"
PAGE = Path(__file__).parents[1] / "docs/performance.md"
PEERS = """streaming-json-parser streaming-json-parser-native jiter ijson pydantic json-repair
fast-json-repair jsonmend langchain-core""".split()


def setting():
    machine = f"{platform.system()}, {os.cpu_count()} cores of {get_cpu_info()['brand_raw']}"
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    words = f"{our_version()} on Python {platform.python_version()}, {machine}. Peers: {peers}."
    return textwrap.wrap(words, 100, break_on_hyphens=False)


def all_rows(rows):
    sections = [
        ("Missed targets", TARGETS, [row for row in rows[TARGETS] if row[-1].startswith("**")]),
        ("Targets", TARGETS, rows[TARGETS]),
        ("Every way in", SURVEY, rows[SURVEY]),
    ]
    lines = ["# Results", "", *setting()]
    for title, head, body in sections:
        lines += ["", f"## {title}", "", *markdown(head, body)]
    RESULTS.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return RESULTS


def headlines(rows):
    return fill("speed", [*markdown(HEADLINES, rows), "", *setting()])


def fill(name, lines):
    """Replaces what the page has between `<!-- name -->` and `<!-- end -->`."""
    place = rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    text = "\n".join(["", *lines, "", ""])
    page, count = re.subn(place, lambda _: text, PAGE.read_text(encoding="utf-8"))
    assert count == 1, f"{PAGE} has no place for {name}"
    PAGE.write_text(page, encoding="utf-8")
    return PAGE
