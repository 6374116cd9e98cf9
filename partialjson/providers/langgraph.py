"""A LangGraph stream: its messages are read, and the parts of its other modes are passed over."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.providers.adapter import Adapter
from partialjson.providers.errors import unreadable
from partialjson.providers.fields import Fields, fields_of, text_at
from partialjson.providers.langchain import MESSAGES, LangChain
from partialjson.providers.reply import Reply

_OTHER_MODES: Final = frozenset("values updates custom checkpoints tasks debug tools".split())


@final
class LangGraph(Adapter):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._messages = LangChain(reply)
        self._has_messages = False
        self._other_mode = ""

    def claims(self, kind: str, item: Fields) -> bool:
        return (kind == "messages" or kind in _OTHER_MODES) and "data" in item

    def read(self, kind: str, item: Fields) -> None:
        if kind != "messages":
            self._other_mode = kind
            return
        pair: Any = item["data"]
        is_pair = (isinstance(pair, tuple) or isinstance(pair, list)) and len(pair) == 2
        if not (is_pair and isinstance(pair[1], dict)):
            raise unreadable("a tuple that is not (message, metadata)")
        message = fields_of(pair[0])
        if message.get("type") not in MESSAGES:
            raise unreadable(f"a tuple that starts with {type(pair[0]).__name__}")
        self._has_messages = True
        self._messages.read_message(message, True, text_at(pair[1], "ls_provider"))

    def finish(self) -> None:
        if self._other_mode and not self._has_messages:
            raise TypeError(
                f"the stream has LangGraph's {self._other_mode!r} tuples or parts, and no "
                "messages; its stream_mode must include 'messages'"
            )


def as_part(item: Any) -> Fields:
    """A tuple of `[namespace,] [mode,] data`, in the form that `version="v2"` gives."""
    if len(item) < 2:
        return {}
    mode, data = item[-2], item[-1]
    if isinstance(mode, str):
        return {"type": mode, "data": data}
    return {"type": "messages", "data": data if isinstance(data, tuple) else item}
