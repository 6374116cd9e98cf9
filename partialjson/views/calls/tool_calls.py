"""Each tool call, once for each change to its arguments."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, Final, final

from partialjson.core.ending import UNSTATED, Ending
from partialjson.core.errors import AmbiguousError, TruncatedError
from partialjson.core.repairs import Repair
from partialjson.core.values import Path
from partialjson.views.calls.call import Call, Status, Table, ViewFor
from partialjson.views.calls.in_text import TextCalls
from partialjson.views.calls.message import MessageCalls
from partialjson.views.view import CALLS, View

IsRepeat = Callable[[Call], bool]


@final
class ToolCalls(View):
    """The view of a `Table`, which explains `view_for`, `plain` and `text`.

    A broken call is raised at the end of its message, after the whole ones, or given there if
    `yields_errors`. Unless the reply `may_be_text`, it is an error that it has no calls for a
    reason: it was cut off, or it wrote them in its text and `in_text` is off.
    """

    def __init__(
        self,
        options: dict[str, Any],
        view_for: ViewFor,
        plain: bool = False,
        text: Path | None = None,
        in_text: bool = False,
        yields_errors: bool = False,
        may_be_text: bool = False,
    ) -> None:
        super().__init__()
        self._table: Final = Table(self.out, options, view_for, plain, text)
        self.calls: Final = self._table.calls
        self.cut_off = False  # whether the reply was, even if none of its calls were
        self._written: Final = TextCalls(self._table, options, in_text)
        self._reads_text: Final = in_text or not may_be_text
        self._yields_errors: Final = yields_errors
        self._may_be_text: Final = may_be_text
        self._messages: Final[list[MessageCalls]] = []
        self._sent: Final[Counter[tuple[str, str]]] = Counter()  # fingerprints

    def feed(self, chunk: object) -> None:
        if self._reads_text:
            self._written.feed(chunk)

    def switch_message(self, resumed: bool) -> None:
        self._written.switch_message(resumed)

    def withdraw_text(self) -> None:
        self._written.withdraw()

    def feed_call(
        self, message: int, index: object, id: str, name: str, fragment: str, namespace: str = ""
    ) -> None:
        calls = self._calls_of(message)
        call = calls.find(index, id, name, fragment)
        if name:
            calls.refuse_unclear_start(call, index, name, fragment)
        if call is None:
            if not (id or name or fragment):
                return
            call = self._begin(calls, index)
        if id and not call.id:
            calls.identify(call, index, id)
        if namespace:
            call.namespace = namespace
        if name and name != call.name:
            call.extend_name(name)
        if fragment:
            call.feed(fragment, True)

    def end_call(self, message: int, index: object) -> None:
        calls = self._calls_of(message)
        call = calls.at(index)
        if call is not None:
            call.is_closed = True
            if call.is_whole() and not (calls.are_held or call.is_cut):
                self._finish(call, UNSTATED, calls.is_repeat)

    def cut_call(self, message: int, index: object) -> None:
        call = self._calls_of(message).at(index)
        if call is not None:
            call.is_cut = True

    def withdraw_call(self, message: int, index: object) -> None:
        calls = self._calls_of(message)
        call = calls.at(index)
        if call is None:
            return
        if call.status is Status.DONE:
            raise AmbiguousError(f"The call of {call.name!r} is withdrawn, but was given as done")
        call.withdraw()
        calls.forget(call)

    def hold_calls(self, message: int) -> None:
        self._calls_of(message).are_held = True

    def end_message(self, message: int, ending: Ending) -> None:
        calls = self._calls_of(message)
        self._end(calls.calls, ending, calls.is_repeat)

    def close(self, ending: Ending) -> None:
        self.cut_off = ending.is_cut
        written = self._written.close(ending)
        if written:
            sent = [call for call in self.calls if call.status is Status.DONE]
            self._sent.update([call.fingerprint() for call in sent])
            self._end(written, ending, self._was_sent)
        if self._may_be_text or any([call.final is not None for call in self.calls]):
            return
        self._written.refuse_unread_call()
        is_cut = ending.is_cut or self._written.ends_in_reasoning
        if is_cut and not self._table.bare.allow_truncated:
            raise TruncatedError(ending.explain("The reply is cut off before any tool call"))

    def result(self) -> Any:
        """The calls that are no longer open, in the order that they began."""
        return [call.result() for call in self.calls if call.final is not None]

    def scope(self) -> int:
        return CALLS

    def repairs(self) -> list[Repair]:
        views = [call.view for call in self.calls if call.status is not Status.WITHDRAWN]
        own = [repair for view in views if view is not None for repair in view.repairs()]
        return own + self._written.repairs

    def _calls_of(self, message: int) -> MessageCalls:
        while len(self._messages) <= message:
            self._messages.append(MessageCalls())
        return self._messages[message]

    def _begin(self, calls: MessageCalls, index: object) -> Call:
        if calls.calls:
            last = calls.calls[-1]
            if (last.is_closed or last.is_whole()) and not (calls.are_held or last.is_cut):
                self._finish(last, UNSTATED, calls.is_repeat)
            else:
                last.announce()
        call = self._table.begin()
        calls.add(call, index)
        return call

    def _finish(self, call: Call, ending: Ending, is_repeat: IsRepeat) -> None:
        if call.status is not Status.OPEN:
            return
        call.finish(ending)
        if call.final is None or not call.final.done:
            return
        if is_repeat(call):
            call.withdraw()
        else:
            call.give_final()

    def _was_sent(self, call: Call) -> bool:
        """Some servers send a call, and leave it in the text as well."""
        if len(self._sent) == 0:
            return False
        fingerprint = call.fingerprint()
        self._sent[fingerprint] -= 1
        return self._sent[fingerprint] >= 0

    def _end(self, calls: list[Call], ending: Ending, is_repeat: IsRepeat) -> None:
        errors: list[ValueError] = []
        has_strays = any(
            [not call.name and call.status is Status.OPEN and call.raw for call in calls]
        )
        for call in calls:
            call.check_late_text()
            if has_strays and call.name and not call.has_begun():
                call.fail(AmbiguousError("Arguments came with no name, which may be its own"))
            # A call that the provider closed, and went on from, is not the one that was cut.
            is_past = call.is_closed and call is not calls[-1]
            self._finish(call, UNSTATED if is_past else ending, is_repeat)
            if call.error is not None and call.final is None:
                errors.append(call.report())
                if self._yields_errors:
                    call.give_final()
        if errors and not self._yields_errors:
            raise errors[0]
