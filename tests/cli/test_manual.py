import re
import shlex
import subprocess
import sys

import pytest
from support.manual import ROOT

PAGE = (ROOT / "docs/command.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", PAGE, re.M)
assert EXAMPLES


@pytest.mark.parametrize(("line", "shown"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(environment, tmp_path, line, shown):
    line = line.replace("| partialjson", f"| {shlex.quote(sys.executable)} -m partialjson")
    done = subprocess.run(
        ["bash", "-c", f"{line} 2>&1"], env=environment, cwd=tmp_path, capture_output=True
    )
    assert done.stdout.decode() == shown


def test_every_flag_is_in_the_manual(run):
    flags = set(re.findall(r"--[a-z-]+", run("", "--help")[1])) - {"--help"}
    assert {flag for flag in flags if flag not in PAGE} == set()
