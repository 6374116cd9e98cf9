"""The items that a user's own generator yields, besides text, to adapt any other source."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.record import Record
from partialjson.providers.fields import as_text
from partialjson.providers.reply import Reply


class OwnItem(Record):
    def _tell(self, reply: Reply) -> None:
        raise NotImplementedError


@final
class Reasoning(OwnItem):
    """A chunk of reasoning, which is never read as the answer."""

    __match_args__: Final = ("text",)

    def __init__(self, text: str | None) -> None:
        self.text = as_text(text)

    def _fields(self) -> dict[str, Any]:
        return {"text": self.text}

    def _tell(self, reply: Reply) -> None:
        reply.reasoning(self.text)


@final
class CallFragment(OwnItem):
    """A piece of a tool call: more of the text of its `arguments`, or all of them as a dict.

    Pieces with the same `index`, or else the same `id`, are one call. With neither, a piece goes on
    with the latest call. Only the first needs the `name`.
    """

    __match_args__: Final = ("index", "id", "name", "arguments")

    def __init__(
        self,
        index: int | None = None,
        id: str | None = None,
        name: str | None = None,
        arguments: str | dict[str, Any] | None = None,
        namespace: str | None = None,
    ) -> None:
        self.index = index
        self.id = id
        self.name = name
        self.arguments = arguments
        self.namespace = namespace

    def _fields(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "id": self.id,
            "name": self.name,
            "arguments": self.arguments,
            "namespace": self.namespace,
        }

    def _tell(self, reply: Reply) -> None:
        id, name, namespace = as_text(self.id), as_text(self.name), as_text(self.namespace)
        reply.call(self.index, id, name, self.arguments, namespace)


@final
class Finish(OwnItem):
    """The provider's finish reason. `None` says that one is owed, so that its lack is a cut."""

    __match_args__: Final = ("reason",)

    def __init__(self, reason: str | None) -> None:
        self.reason = reason

    def _fields(self) -> dict[str, Any]:
        return {"reason": self.reason}

    def _tell(self, reply: Reply) -> None:
        reply.message.owes_reason = True
        reply.note_reason(self.reason)
