"""What each provider's file defines."""

from __future__ import annotations

from partialjson.providers.fields import Fields
from partialjson.providers.reply import Reply


class Adapter:
    """Tells `reply` what one provider's items say. `kind` is an item's `type`, or ""."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply

    def claims(self, kind: str, item: Fields) -> bool:
        """Whether the item is this provider's. No two adapters claim the same item."""
        raise NotImplementedError

    def read(self, kind: str, item: Fields) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The source has ended."""
