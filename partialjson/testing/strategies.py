"""Hypothesis strategies for what a model may send, and for how it may be split."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, AnyStr, NamedTuple

from partialjson.testing.sloppy import Style

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("these strategies need Hypothesis: pip install hypothesis") from error

# Text that an eager repair would take for something else.
_LOOKALIKES = (
    *"\"'\\,:{}[]#\n “”",
    *("```", "```json\n", "</think>", "<think>", "//", "/*", "*/", '": ', '", "', "...", "True"),
    *("C:\\new", "\\times", "\times", "\fNext", "split(", "27", "😀"),
)
_BEFORE = (
    "",
    "\ufeff",
    "Here it is:\n",
    "I filled in {name} from the survey [2], see [this](https://example.org).\n\n",
    '<think>Perhaps {"draft": [1, "two</think>\n',
    'First guess: {"draft": 1}\n</think>\n\n',
    "```python\nrows = [r for r in load({})]\n```\nResult:\n",
)
_FENCES = (("", ""), ("```json\n", "\n```"), ("```\n", "\n```"), ("````JSON\r\n", "\r\n````"))
_AFTER = ("", "\n", "\n\nSwap {unit} if you like [optional].", "\n\n[1] Town archive")
_COMMENTS = ("", " /* a } note */", ' // don\'t "mind" ]\n', " # note\n")


class MessyReply(NamedTuple):
    """A reply, and the value that it stands for."""

    text: str
    value: Any


def chunkings(text: AnyStr) -> st.SearchStrategy[list[AnyStr]]:
    """Ways to split `text`: whole, one character or byte at a time, or at any places."""

    def cut(places: list[int]) -> list[AnyStr]:
        return [text[a:b] for a, b in pairwise([0, *sorted(places), len(text)])]

    anywhere = st.lists(st.integers(0, len(text)), max_size=30)
    return (anywhere | st.just(list(range(1, len(text))))).map(cut)


def json_values(*, containers_only: bool = False) -> st.SearchStrategy[Any]:
    """JSON values, with strings that look like fences, comments, tags and closers."""
    # Between dollars, a tab and `imes` would be read as LaTeX.
    characters = st.characters(codec="utf-8", exclude_characters="$")
    pieces = st.sampled_from(_LOOKALIKES) | st.text(characters, max_size=4)
    strings = st.lists(pieces, max_size=5).map("".join)
    numbers = st.integers() | st.floats(allow_nan=False, allow_infinity=False)
    prices = st.integers(-(10**9), 10**9).map(lambda cents: cents / 100)
    keys = st.sampled_from(("id", "name", "tags")) | strings

    def containers(values: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
        return st.lists(values, max_size=4) | st.dictionaries(keys, values, max_size=4)

    scalars = st.none() | st.booleans() | numbers | prices | strings
    values = st.recursive(scalars, containers, max_leaves=10)
    return containers(values) if containers_only else values


def messy_replies(
    values: st.SearchStrategy[Any] | None = None, *, sloppy: bool = True
) -> st.SearchStrategy[MessyReply]:
    """Objects and arrays in prose, fences and reasoning. With `sloppy`, malformed ones too."""
    indents = st.sampled_from((None, 0, 2))
    styles = st.builds(Style, indents, st.booleans())
    if sloppy:
        styles |= st.builds(Style, indents, *[st.booleans()] * 5, st.sampled_from(_COMMENTS))

    def reply(
        value: Any, style: Style, before: str, fence: tuple[str, str], after: str
    ) -> MessyReply:
        return MessyReply(before + fence[0] + style.write(value) + fence[1] + after, value)

    return st.builds(
        reply,
        json_values(containers_only=True) if values is None else values,
        styles,
        st.sampled_from(_BEFORE),
        st.sampled_from(_FENCES),
        st.sampled_from(_AFTER),
    )
