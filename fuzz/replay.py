"""Checks a corpus on the build that is imported, and prints each result for the builds' diff."""

import sys
from pathlib import Path

import target

for file in sorted(Path(sys.argv[1]).iterdir()):
    print(file.name, target.check(file.read_bytes(), every_oracle=True))
