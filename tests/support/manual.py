"""Runs the examples in a page of the manual."""

import contextlib
import io
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A `python` block, and the `text` block right after it, which is what it prints.
EXAMPLE = re.compile(r"^(`{3,})python\n(.*?)^\1\n(?:\n(`{3,})text\n(.*?)^\3\n)?", re.M | re.S)


def run_page(page, **names):
    """Run each example in turn, in one namespace that starts with `names`."""
    examples = EXAMPLE.findall((ROOT / page).read_text(encoding="utf-8"))
    assert examples, f"{page} has no examples"
    namespace = {"__name__": "manual", **names}
    for _, code, _, shown in examples:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(code, page, "exec", dont_inherit=True), namespace)
        assert printed.getvalue().rstrip() == shown.rstrip(), code
    return namespace
