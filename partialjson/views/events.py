"""Each step of the parse, as a value."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.builder import Builder
from partialjson.core.options import Settings
from partialjson.core.record import Record
from partialjson.core.values import Path
from partialjson.views.document import DocumentView


@final
class Start(Record):
    """A value has opened. `kind` is "object", "array" or "string"."""

    __match_args__: Final = ("path", "kind")

    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        self.kind = kind

    def _fields(self) -> dict[str, Any]:
        return {"path": self.path, "kind": self.kind}


@final
class Delta(Record):
    """The open string has grown by `text`."""

    __match_args__: Final = ("path", "text")

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text

    def _fields(self) -> dict[str, Any]:
        return {"path": self.path, "text": self.text}


@final
class Done(Record):
    """A value is whole. A container is read-only, since its parent's `Done` shares it."""

    __match_args__: Final = ("path", "value")

    def __init__(self, path: Path, value: Any) -> None:
        self.path = path
        self.value = value

    def _fields(self) -> dict[str, Any]:
        return {"path": self.path, "value": self.value}


@final
class Reset(Record):
    """The document so far is withdrawn."""

    def _fields(self) -> dict[str, Any]:
        return {}


Event = Start | Delta | Done | Reset


@final
class Events(DocumentView):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, True)
        self._open: Final[list[Path]] = []

    def can_slice(self) -> bool:
        return True

    def begin(self, builder: Builder) -> None:
        builder.sharing = True

    def start(self, key: str | int, kind: str) -> None:
        path = self._path_of(key)
        self._open.append(path)
        if self.refusal is None:
            self.out.append(Start(path, kind))

    def delta(self, text: str) -> None:
        if self.refusal is None:
            self.out.append(Delta(self._open[-1], text))

    def end(self, value: object) -> None:
        path = self._open.pop()
        if self.may_give():
            self.out.append(Done(path, value))

    def scalar(self, key: str | int, value: object) -> None:
        if self.may_give():
            self.out.append(Done(self._path_of(key), value))

    def reset(self) -> None:
        self._open.clear()
        if self.refusal is None:
            self.out.append(Reset())

    def _path_of(self, key: str | int) -> Path:
        if len(self._open) == 0:
            return ()
        parent: Path = self._open[-1]
        return parent + (key,)  # noqa: RUF005 (unpacking goes through a list)
