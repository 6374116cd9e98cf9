"""What the two ways of finding the document have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core.ending import Ending
from partialjson.core.find.ranking import Ranking
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64


class Locator:
    def __init__(self, scan: Scan, ranking: Ranking) -> None:
        self.scan: Final = scan
        self.ranking: Final = ranking
        self.in_document = False
        self.go_back_to: i64 = -1  # set after a false start, whose text must be read as prose
        self.ends_mid_thought = False

    def read(self, text: str, i: i64) -> i64:
        """Read on from `i`, and return the index reached."""
        raise NotImplementedError

    def end(self, ending: Ending) -> None:
        """The input has ended, at index 0."""
        raise NotImplementedError
