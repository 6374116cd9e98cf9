"""What the two ways of finding the document have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import ParseError
from partialjson.core.find.candidate import Candidate
from partialjson.core.find.ranking import Ranking
from partialjson.core.scan import Scan
from partialjson.core.states import VALUE

if TYPE_CHECKING:
    from mypy_extensions import i64


class Locator:
    """It reads the text around documents. While `in_document`, the tokenizer has the text."""

    def __init__(self, scan: Scan, ranking: Ranking) -> None:
        self.scan: Final = scan
        self.ranking: Final = ranking
        self.in_document = False
        self.go_back_to: i64 = -1  # set after a false start, whose text must be read as prose

    def read(self, text: str, i: i64) -> i64:
        """Take one step from `i`, and return the index reached."""
        raise NotImplementedError

    def close_root(self, i: i64) -> None:
        """The document is whole, and ends before `i`."""
        raise NotImplementedError

    def fail(self, error: ParseError, i: i64) -> None:
        """The document is malformed, which shows at `i`."""
        raise error

    def end(self, cause: str) -> None:
        """The input has ended outside a document. `cause` is what to say if that is too soon."""
        raise NotImplementedError

    def may_join(self, root: Candidate) -> bool:
        return self.scan.settings.joins_objects and root.builder.holds_object()

    def joins(self, root: Candidate, c: i64) -> bool:
        """Where a list is due, an object right after another is read into the same document."""
        if c == ch.OPEN_BRACE and self.may_join(root):
            self.scan.state = VALUE
            self.in_document = True
        return self.in_document

    def is_mid_thought(self) -> bool:
        return False

    def other_format(self) -> str:
        """What the reply holds in place of JSON, if that is known."""
        return ""
