"""The value so far, once for each change."""

from __future__ import annotations

from partialjson.core.frozen import FrozenDict, FrozenList
from partialjson.core.options import Settings
from partialjson.core.values import MISSING, plain_copy, same_value, unshare
from partialjson.views.document import DocumentView


class Snapshots(DocumentView):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.last: object = MISSING

    def changed(self) -> None:
        reader = self.reader
        builder = reader.shown()
        if not builder.has_value():
            return
        snapshot = builder.snapshot()
        if reader.revised:
            reader.revised = False
            if same_value(snapshot, self.last):
                return
        self.last = snapshot
        self.out.append(snapshot)

    def closed(self) -> None:
        if isinstance(self.last, (FrozenDict, FrozenList)):  # a wide root: the last one is plain
            self.last = plain_copy(self.last)
            self.out.append(self.last)
        else:
            unshare(self.last)  # nothing else will share its parts now
