"""The calls that a provider sends for one message, and which of them a fragment belongs to."""

from __future__ import annotations

from typing import Final, final

from partialjson.core.errors import AmbiguousError
from partialjson.views.calls.call import Call


@final
class MessageCalls:
    """`index` is the provider's own, which may be `None`, a block's position, or used again."""

    def __init__(self) -> None:
        self.calls: Final[list[Call]] = []
        self.are_held = False  # the message's ending may yet reject them
        self._by_index: Final[dict[object, Call]] = {}
        self._by_id: Final[dict[str, tuple[Call, object]]] = {}
        self._took_old_index = False  # the latest call did
        self._first_done: Final[dict[str, Call]] = {}  # by id
        self._asked: Final[dict[str, set[tuple[str, str]]]] = {}  # under each id that is shared

    def add(self, call: Call, index: object) -> None:
        self.calls.append(call)
        self._took_old_index = index is not None and index in self._by_index
        self._by_index[index] = self._by_index[None] = call

    def identify(self, call: Call, index: object, id: str) -> None:
        call.id = id
        self._by_id[id] = call, index

    def forget(self, call: Call) -> None:
        self.calls.remove(call)
        self._took_old_index = False
        self._by_id.pop(call.id, None)
        for index in [index for index, known in self._by_index.items() if known is call]:
            del self._by_index[index]

    def is_repeat(self, call: Call) -> bool:
        """Whether a call that is now done asks for the same as another with its id has."""
        first = self._first_done.setdefault(call.id, call) if call.id else call
        if first is call:
            return False
        asked = self._asked[call.id] = self._asked.get(call.id) or {first.fingerprint()}
        count = len(asked)
        asked.add(call.fingerprint())
        return len(asked) == count

    def at(self, index: object) -> Call | None:
        return self._by_index.get(index)

    def find(self, index: object, id: str, name: str, fragment: str) -> Call | None:
        """The call that a fragment goes on with, or `None` if it begins another."""
        call = self._by_index.get(index)
        if call is None and self._took_old_index and not (id or name):
            # Some gateways begin every call at index 0, and then send its arguments at its own.
            self._took_old_index = False
            call = self._by_index[index] = self.calls[-1]
        if id and (call is None or call.id != id):
            if id in self._by_id:
                known, known_index = self._by_id[id]
                if index is None or index == known_index or not name:
                    self._by_index[index] = known
                    return known
            # Some servers make up an id for every fragment; those have no name.
            if call is None or (call.id and (name or call.is_whole())):
                return None
        if call is None or not (name and call.name):
            return call
        if name != call.name:
            may_be_rest_of_name = not call.has_begun() and (index is not None or bool(call.id))
            return call if may_be_rest_of_name else None
        return None if not call.id and call.is_whole() and fragment.strip() else call

    def refuse_unclear_start(
        self, found: Call | None, index: object, name: str, fragment: str
    ) -> None:
        """After a call with no arguments, its name again at its index may or may not be another."""
        call = self._by_index.get(index)
        if call is None or call.name != name or call.is_closed:
            return
        has_new_id = found is None and not call.has_begun()
        if has_new_id or (not call.id and fragment.strip() and call.raw == "{}"):
            call.fail(AmbiguousError("The next fragment may be its arguments, or another call"))
