"""Several views of one reply, read in one pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, Final, final

from partialjson.core.ending import Ending
from partialjson.core.errors import ParseError
from partialjson.core.repairs import Repair
from partialjson.views.view import View


def merge(makers: dict[str, Callable[[dict[str, Any]], View]], options: dict[str, Any]) -> Merge:
    """Make each view from the options. A repair that several of them make is heard once."""
    if not makers:
        raise TypeError("merge() needs at least one view, such as say=stream.content()")
    on_repair = options.get("on_repair")
    heard: Counter[Repair] = Counter()
    views: dict[str, View] = {}
    for name, make in makers.items():
        own = None if on_repair is None else _Hearing(on_repair, heard).hear
        views[name] = make({**options, "on_repair": own})
    return Merge(views)


@final
class _Hearing:
    """Passes on each repair of one view, unless another has made it as often."""

    def __init__(self, on_repair: Callable[[Repair], object], heard: Counter[Repair]) -> None:
        self._on_repair: Final = on_repair
        self._heard: Final = heard
        self._own: Final[Counter[Repair]] = Counter()

    def hear(self, repair: Repair) -> None:
        self._own[repair] += 1
        if self._own[repair] > self._heard[repair]:
            self._on_repair(repair)
            self._heard[repair] += 1


@final
class _Member:
    def __init__(self, name: str, view: View) -> None:
        self.name: Final = name
        self.view: Final = view


@final
class Merge(View):
    """Passes all on to each view. `gather`, after each item, names their outputs and lines them up.

    When a view raises, those before it still read the rest of the item, and those after it stop.
    """

    def __init__(self, views: dict[str, View]) -> None:
        super().__init__()
        self._members = [_Member(name, view) for name, view in views.items()]
        self._reading = self._members.copy()
        self._failure: Exception | None = None
        self._views: Final = list(views.values())
        self._main: Final = max(self._views, key=_scope)

    def gather(self) -> None:
        for member in self._members:
            outputs = member.view.out
            if len(outputs) > 0:
                for output in outputs:
                    self.out.append((member.name, output))
                outputs.clear()
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

    def feed(self, chunk: object) -> None:
        for member in self._reading:
            try:
                member.view.feed(chunk)
            except Exception as error:
                self._stop_at(member, error)

    def feed_call(
        self, message: int, index: object, id: str, name: str, fragment: str, namespace: str = ""
    ) -> None:
        for member in self._reading:
            try:
                member.view.feed_call(message, index, id, name, fragment, namespace)
            except Exception as error:
                self._stop_at(member, error)

    def feed_in_steps(self, chunk: Any) -> Iterator[None]:
        for member in self._members:
            yield from member.view.feed_in_steps(chunk)

    def feed_reasoning(self, text: str) -> None:
        self._tell("feed_reasoning", text)

    def feed_commentary(self, text: str) -> None:
        self._tell("feed_commentary", text)

    def begin_answer(self) -> None:
        self._tell("begin_answer")

    def switch_message(self, resumed: bool) -> None:
        self._tell("switch_message", resumed)

    def withdraw_text(self) -> None:
        self._tell("withdraw_text")

    def end_call(self, message: int, index: object) -> None:
        self._tell("end_call", message, index)

    def cut_call(self, message: int, index: object) -> None:
        self._tell("cut_call", message, index)

    def withdraw_call(self, message: int, index: object) -> None:
        self._tell("withdraw_call", message, index)

    def hold_calls(self, message: int) -> None:
        self._tell("hold_calls", message)

    def end_message(self, message: int, ending: Ending) -> None:
        self._tell("end_message", message, ending)

    def close(self, ending: Ending) -> None:
        self._tell("close", ending)
        self.gather()

    def result(self) -> Any:
        return self._main.result()

    def repairs(self) -> list[Repair]:
        every: Counter[Repair] = Counter()
        for view in self._views:
            every |= Counter(view.repairs())
        return list(every.elements())

    def is_complete(self, path: object) -> bool:
        return self._main.is_complete(path)

    def error(self, kind: type[ParseError], message: str) -> ParseError:
        return self._main.error(kind, message)

    def _tell(self, method: str, *arguments: object) -> None:
        for member in self._reading:
            try:
                getattr(member.view, method)(*arguments)
            except Exception as error:
                self._stop_at(member, error)

    def _stop_at(self, member: _Member, error: Exception) -> None:
        place = self._members.index(member)
        del self._reading[place:]
        del self._members[place + 1 :]
        self._failure = error


def _scope(view: View) -> int:
    return view.scope()
