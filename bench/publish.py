"""Writes a run's figures: all of them to a file that is not tracked, and some to the docs."""

import os
import platform
import re
import textwrap
from importlib.metadata import version
from pathlib import Path

import plot
from cpuinfo import get_cpu_info
from report import SURVEY, TARGETS, markdown

from partialjson.cli.arguments import version as our_version

ROOT = Path(__file__).parents[1]
README, PAGE = ROOT / "README.md", ROOT / "docs/performance.md"
PICTURE, ALL_ROWS = ROOT / "docs/cost-per-token.png", ROOT / "bench/results.md"

HEAD = ("Work", "Against", "Ours", "Theirs", "We are")
# Names from `test_targets.ROWS`. The page has each one's first peer, and the README all of them.
ON_PAGE = """feed-records-10KB feed-records-1MB feed-file-10KB feed-chinese-10KB feed-bytes-10KB
stream-records-10KB stream-records-1MB stream-file-10KB stream-chinese-10KB stream-damaged-10KB
items-accented-100KB events-100KB typed-stream-10KB typed-loads-fits-10KB typed-loads-respelled-10KB
loads-valid-10KB loads-damaged-10KB merge-10KB chain-object-10KB chain-tools-10KB""".split()
IN_README = """feed-records-10KB feed-file-10KB stream-records-10KB typed-stream-10KB
chain-object-10KB loads-damaged-10KB""".split()
BEHIND = 0.95  # nearer than this is a tie
PEERS = """streaming-json-parser streaming-json-parser-native jiter ijson pydantic json-repair
fast-json-repair jsonmend langchain-core""".split()


def everything(results):
    write_all_rows(results)
    matches = results.matches
    headlines = [matches[name][0].row() for name in ON_PAGE]
    fill(PAGE, "speed", [*markdown(HEAD, headlines), "", *setting()])
    fill(PAGE, "behind", markdown(HEAD, [match.row() for match in behind(matches)]))
    brief = [match.row() for name in IN_README for match in matches[name] if match.is_peer]
    head, *rows = [(work, against, ratio) for work, against, _, _, ratio in [HEAD, *brief]]
    fill(README, "speed", markdown(head, rows))
    plot.draw(results.curve, PICTURE)
    print(f"Drew {PICTURE}")


def behind(matches):
    """For each of our ways, the input on which a peer is furthest ahead."""
    lost = [m for each in matches.values() for m in each if m.is_peer and m.ratio < BEHIND]
    return {match.way: match for match in sorted(lost, key=lambda match: -match.ratio)}.values()


def setting():
    machine = f"{platform.system()}, {os.cpu_count()} cores of {get_cpu_info()['brand_raw']}"
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    words = f"{our_version()} on Python {platform.python_version()}, {machine}. Peers: {peers}."
    return textwrap.wrap(words, 100, break_on_hyphens=False)


def write_all_rows(results):
    sections = [
        ("Missed targets", TARGETS, [row for row in results.targets if row[-1].startswith("**")]),
        ("Targets", TARGETS, results.targets),
        ("Every way in", SURVEY, results.survey),
    ]
    lines = ["# Results", "", *setting()]
    for title, head, body in sections:
        lines += ["", f"## {title}", "", *markdown(head, body)]
    ALL_ROWS.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"Wrote {ALL_ROWS}")


def fill(file, name, lines):
    """Replaces what the file has between `<!-- name -->` and `<!-- end -->`."""
    place = rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    text = "\n".join(["", *lines, "", ""])
    page, count = re.subn(place, lambda _: text, file.read_text(encoding="utf-8"), count=1)
    assert count == 1, f"{file} has no place for {name}"
    file.write_text(page, encoding="utf-8")
    print(f"Wrote the {name} table of {file}")
