"""Every top-level value, each as it closes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from partialjson.core.builder import Builder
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

    def __init__(self, scan: Scan, view: Documents) -> None:
        super().__init__(scan, None)
        self.takes_all = True
        self._view = view

    def enter(self, rank: i64, pos: i64, doubtful: bool, visible: bool) -> Candidate:
        self.shown = candidate = Candidate(rank, pos)
        return candidate

    def confirm(self, candidate: Candidate) -> None:
        self._view.give(candidate.builder)

    def finish(self, candidate: Candidate) -> None:
        self.leader = candidate
        self.listed.extend(candidate.repairs)
        if self._view.on_repair is not None and self._view.may_give():
            self.listed.take_new()  # it has heard them as the candidate's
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
    """`convert` gets the builder of each document."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.reader = Reader(_EveryCandidate(self.reader.scan, self))
        self.convert: Callable[[Builder], Any] = Builder.plain

    def scope(self) -> int:
        return PART_OF_DOCUMENT

    def can_slice(self) -> bool:
        return True

    def result(self) -> Any:
        raise RuntimeError("a stream read as documents() has no single final value to collect")

    def give(self, builder: Builder) -> None:
        if self.refusal is not None:
            return
        try:
            document = self.convert(builder)
        except BaseException as error:
            self.refusal = error
        else:
            if self.may_give():
                self.out.append(document)
