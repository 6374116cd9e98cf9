"""Coverage-guided fuzzing of the uncompiled build: run.py CORPUS [libFuzzer flags]."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["partialjson"]):
    import partialjson  # noqa: F401

import target
from support.reading import load_cases

corpus = Path(sys.argv[1])
corpus.mkdir(parents=True, exist_ok=True)
for case in load_cases():
    (corpus / case["id"]).write_bytes(bytes(target.HEADER) + case["text"].encode())

atheris.Setup(sys.argv, target.check)
atheris.Fuzz()
