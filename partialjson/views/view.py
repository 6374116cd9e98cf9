"""What a driver needs from a view."""

from __future__ import annotations

from typing import Any, Final

from partialjson.core.errors import AmbiguousError, RefusalError
from partialjson.core.listener import Listener
from partialjson.core.locate.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.repair.record import Repair
from partialjson.core.scan import Scan

SEVERAL_MESSAGES: Final = (
    "The stream holds the text of several messages; pass on only one of them "
    "(in LangGraph, filter on metadata['langgraph_node'])"
)


class View(Listener):
    """`feed` and `close` add to `out`. A driver hands that on before any error they raised."""

    def __init__(self) -> None:
        self.out: list[Any] = []

    def feed(self, chunk: object) -> None:
        """Read a chunk of the reply's text, as `str` or UTF-8."""
        raise NotImplementedError

    def close(self, finish_reason: str | None) -> None:
        raise NotImplementedError

    def result(self) -> Any:
        """The final value, after `close`."""
        raise NotImplementedError

    def repairs(self) -> list[Repair]:
        raise NotImplementedError

    def is_whole(self) -> bool:
        """Whether the document is known to have closed."""
        return False

    # The rest is what a provider's items say besides text. `message` numbers a stream's messages.

    def begin_phase(self, phase: str) -> bool:
        """The text that follows has this phase, or "" for none. Returns whether to feed it."""
        return phase != "commentary"

    def switch_message(self, resumed: bool) -> None:
        """The text that follows is another message's; if `resumed`, one that had text before."""
        raise AmbiguousError(SEVERAL_MESSAGES)

    def feed_call(self, message: int, index: object, id: str, name: str, fragment: str) -> None:
        """Read a piece of a tool call. What it lacks is "", or `None` for the index."""

    def end_call(self, message: int, index: object) -> None:
        """The provider has closed this call, which does not show that it is whole."""

    def end_message(self, message: int, finish_reason: str | None) -> None:
        """Nothing more of this message will come."""

    def refusal(self, words: str) -> RefusalError:
        return Reader(Ranking(Scan(Settings({})), None)).refusal(words)


class DocumentView(View):
    """A view of the reply's one document. As it stands, it yields nothing and has a `result`."""

    def __init__(self, settings: Settings, listens: bool = False) -> None:
        super().__init__()
        self.reader = Reader(Ranking(Scan(settings), None))
        if listens:
            self.reader.ranking.listener = self

    def feed(self, chunk: object) -> None:
        if self.reader.feed(chunk):
            self.changed()

    def close(self, finish_reason: str | None) -> None:
        if self.reader.close(finish_reason):
            self.changed()

    def changed(self) -> None:
        """The last chunk has changed the value."""

    def result(self) -> Any:
        return self.reader.shown().plain()

    def repairs(self) -> list[Repair]:
        return self.reader.repairs()

    def is_whole(self) -> bool:
        return self.reader.shown().is_whole()

    def switch_message(self, resumed: bool) -> None:
        """Prose may come first, as when an agent says what it will do. A document may not."""
        ranking = self.reader.ranking
        if not resumed and (ranking.shown is None or self.is_whole()):
            self.feed("\n\n")
            if ranking.takes_all or (ranking.shown is None and ranking.leader is None):
                return
        raise self.reader.error(AmbiguousError, SEVERAL_MESSAGES)

    def refusal(self, words: str) -> RefusalError:
        return self.reader.refusal(words)
