"""What the pipeline and the providers need from a view."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from partialjson.core.document_listener import DocumentListener
from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.repairs import Repair
from partialjson.core.values import Path

SEVERAL_MESSAGES: Final = (
    "The stream holds the text of several messages; pass on only one of them "
    "(in LangGraph, filter on metadata['langgraph_node'])"
)
TEXT_OVERTURNED: Final = "Later text has overturned text that was already given"
ITEMS_OVERTURNED: Final = "Later text has overturned items that were already given"
SLICE: Final = 1024
EMPTY_EVERY: Final = 256  # outputs: emptying `out` each time would cost more than most of them do

# What a view's result holds. Of several views, the one with the highest speaks for the reply.
REASONING: Final = 0
TEXT: Final = 1
CALLS: Final = 2
PART_OF_DOCUMENT: Final = 3
DOCUMENT: Final = 4


class View(DocumentListener):
    """Each method may add to `out`, which the pipeline hands on before any error that it raised."""

    def __init__(self) -> None:
        self.out: list[Any] = []

    def feed(self, chunk: object) -> None:
        """Read a chunk of the reply's text, as `str` or UTF-8."""
        raise NotImplementedError

    def close(self, ending: Ending) -> None:
        raise NotImplementedError

    def result(self) -> Any:
        """The final value, after `close`."""
        raise NotImplementedError

    def scope(self) -> int:
        return TEXT

    def repairs(self) -> list[Repair]:
        return []

    def is_whole(self) -> bool:
        """Whether the document is known to have closed."""
        return False

    def is_complete(self, path: object) -> bool:
        """Whether the document's value at a user's `path` has arrived and is whole."""
        raise RuntimeError("is_complete() needs a view that reads the reply's document")

    def value_at(self, path: Path) -> object:
        """The document's JSON so far at `path`, or `MISSING`. It is not to be changed or kept."""
        raise NotImplementedError

    def error(self, kind: type[ParseError], message: str) -> ParseError:
        """An error at the end of the text so far."""
        return kind(message)

    def can_slice(self) -> bool:
        """Whether a large chunk may be read as several, so that its output does not pile up."""
        return False

    def feed_in_steps(self, chunk: Any) -> Iterator[None]:
        """`feed` for a large chunk. It pauses wherever the output so far can be handed on."""
        size = SLICE if self.can_slice() else len(chunk)
        for start in range(0, len(chunk), size):
            self.feed(chunk[start : start + size])
            yield None

    # The rest is what a provider's items say besides text. `message` numbers a stream's messages.

    def feed_reasoning(self, text: str) -> None:
        """Read reasoning that the provider keeps apart from the text."""

    def feed_commentary(self, text: str) -> None:
        """Read words for the user that the provider says are not part of the answer."""

    def begin_answer(self) -> None:
        """The provider says that the text that follows is the final answer."""

    def switch_message(self, resumed: bool) -> None:
        """The text that follows is another message's; if `resumed`, one that had text before."""
        raise AmbiguousError(SEVERAL_MESSAGES)

    def withdraw_text(self) -> None:
        """All the text so far is withdrawn. What still stands of it is then fed again."""

    def feed_call(
        self, message: int, index: object, id: str, name: str, fragment: str, namespace: str = ""
    ) -> None:
        """Read a piece of a tool call. What it lacks is "", or `None` for the index."""

    def end_call(self, message: int, index: object) -> None:
        """The provider has closed this call, which does not show that it is whole."""

    def cut_call(self, message: int, index: object) -> None:
        """The provider says that this call is unfinished, however whole it looks."""

    def withdraw_call(self, message: int, index: object) -> None:
        """The provider has taken this call back, and its index may be used again."""

    def hold_calls(self, message: int) -> None:
        """This message's ending may yet reject its calls, so none is done before it."""

    def end_message(self, message: int, ending: Ending) -> None:
        """Nothing more of this message will come. An ending that voids it is raised instead."""
