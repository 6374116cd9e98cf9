"""Every top-level value, each as it closes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.find.candidate import Candidate
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.scan import Scan
from partialjson.views.document import DocumentView
from partialjson.views.view import PART_OF_DOCUMENT

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class _EveryCandidate(Ranking):
    """Lets all candidates through, and stops at the first that is malformed."""

    def __init__(self, scan: Scan) -> None:
        super().__init__(scan, None)
        self.takes_all = True
        self.found: list[tuple[Any, int]] = []

    def enter(self, rank: i64, pos: i64, doubtful: bool, visible: bool) -> Candidate:
        self.shown = candidate = Candidate(rank, pos)
        return candidate

    def confirm(self, candidate: Candidate) -> None:
        self.found.append((candidate.builder.plain(), candidate.pos))

    def finish(self, candidate: Candidate) -> None:
        self.leader = candidate
        self.listed.extend(candidate.repairs)
        self.shown = None

    def refuse(self, candidate: Candidate, error: ParseError) -> None:
        raise error

    def withdraw_all(self, pos: i64) -> None:
        if self.leader is not None:
            message = "A closing tag shows that the documents already given were only reasoning"
            raise self.scan.source.error(AmbiguousError, message, pos, (), None)

    def decide(self) -> Candidate | None:
        return self.leader


@final
class Documents(DocumentView):
    """`convert` gets each document and its position."""

    def __init__(
        self, settings: Settings, convert: Callable[[Any, int], Any] | None = None
    ) -> None:
        super().__init__(settings)
        self._candidates = _EveryCandidate(self.reader.scan)
        self.reader = Reader(self._candidates)
        self._convert = convert

    def feed(self, chunk: object) -> None:
        try:
            self.reader.feed(chunk)
        finally:
            if self._candidates.found:
                self._give()

    def close(self, ending: Ending) -> None:
        try:
            self.reader.close(ending)
        finally:
            self._give()

    def scope(self) -> int:
        return PART_OF_DOCUMENT

    def result(self) -> Any:
        raise RuntimeError("a stream read as documents() has no single final value to collect")

    def _give(self) -> None:
        found = self._candidates.found
        self._candidates.found = []
        for document, pos in found:
            self.out.append(document if self._convert is None else self._convert(document, pos))
