"""Passes the items of a stream to a view."""

from __future__ import annotations

from collections.abc import Iterator
from typing import final

from partialjson.views.view import View


@final
class Intake:
    def __init__(self, view: View) -> None:
        self.view = view

    def push(self, item: object) -> None:
        self.view.feed(item)

    def pull(self, items: Iterator[object]) -> bool:
        """Push items until the view has output. Returns False if they run out first."""
        out = self.view.out
        for item in items:
            self.push(item)
            if out:
                return True
        return False

    def finish(self) -> None:
        self.view.close(None)
