"""The reply's text as it came, for `loads`, which reads a whole text far faster than a view can."""

from __future__ import annotations

from typing import final

from partialjson.core.ending import Ending
from partialjson.core.errors import TruncatedError
from partialjson.views.view import View


@final
class RawReply(View):
    def feed(self, chunk: object) -> None:
        self.out.append(chunk)

    def close(self, ending: Ending) -> None:
        if ending.is_cut:
            raise TruncatedError(ending.explain("The reply is cut off"))
