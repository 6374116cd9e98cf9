"""What a repair rule may see. `Scan` adds the steps that change it, which no rule can reach."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import states as st
from partialjson.core.builder import Builder, Frame
from partialjson.core.lookahead import REACH, Lookahead
from partialjson.core.options import Settings
from partialjson.core.source import Source
from partialjson.core.tokens import Contents, OpenComment, OpenString, OpenWord

if TYPE_CHECKING:
    from mypy_extensions import i64

_NO_DOCUMENT: Final = Builder()


class Context:
    def __init__(self, settings: Settings, source: Source) -> None:
        self.settings: Final = settings
        self.repair = settings.repair
        # The text.
        self.source: Final = source
        self.ahead: Final = Lookahead()
        self.base: i64 = 0  # the position of the text being read
        # The document.
        self.builder = _NO_DOCUMENT
        self.state: i64 = st.NOTHING
        self.fenced = False
        self.comma_pos: i64 = 0
        self.key_end: i64 = 0
        # Its writer's habits.
        self.bare_keys = False
        self.bare_values = False
        self.raw_backslashes = False
        # The open token.
        self.in_key = False
        self.string: Final = OpenString()
        self.word: Final = OpenWord()
        self.comment: Final = OpenComment()

    def depth(self) -> i64:
        return self.builder.depth

    def top(self) -> Frame:
        """The innermost open container."""
        return self.builder.top

    def frame(self, depth: i64) -> Frame:
        return self.builder.frames[depth]

    def text(self) -> str:
        """The open token so far."""
        return self.builder.text.read()

    def contents(self) -> Contents:
        string = self.string
        if string.contents is None:
            string.is_plain = False
            string.contents = Contents()
            string.contents.observe(self.text())
            if string.held is not None:
                string.contents.observe(string.held.text.read())
        return string.contents

    def behind(self, i: i64, size: i64 = REACH) -> str:
        """The text just before index `i`, whichever chunks it came in."""
        return self.source.between(self.base + i - size, self.base + i)
