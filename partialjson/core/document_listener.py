"""How a view hears of a reply's document, which may be one builder's and then another's."""

from __future__ import annotations

from partialjson.core.builder import Builder
from partialjson.core.listener import Listener


class DocumentListener(Listener):
    def begin(self, builder: Builder) -> None:
        """A document is about to be shown."""

    def reset(self) -> None:
        """The document is withdrawn."""
