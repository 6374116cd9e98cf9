"""What every provider's items come down to: messages with text, calls and a way of ending."""

from __future__ import annotations

import json
from typing import final

from partialjson.providers.finish import normal_reason
from partialjson.views.view import View


@final
class Message:
    def __init__(self, number: int) -> None:
        self.number = number
        self.id = ""
        self.begun = False  # it has text or a call
        self.reason = ""
        self.owes_reason = False  # its protocol always sends one, so none means a lost connection
        self.refusal: list[str] = []
        self.has_text = False
        self.muted = False  # the view does not want the text of this phase
        self.phase = ""
        self.phase_block: object = None
        self.ended = False

    def finish_reason(self) -> str | None:
        return self.reason or ("length" if self.owes_reason else None)


@final
class Reply:
    """Passes on what is said of the current `message`."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.message = Message(0)
        self._messages = [self.message]
        self._speaker: Message | None = None  # whose text the view is reading

    def begin_message(self) -> Message:
        self.message = Message(len(self._messages))
        self._messages.append(self.message)
        return self.message

    def text(self, text: str) -> None:
        message = self.message
        if not text or message.muted:
            return
        if message is not self._speaker:
            if self._speaker is not None:
                self.view.switch_message(message.has_text)
                self.view.begin_phase(message.phase)
            self._speaker = message
            message.begun = message.has_text = True
        self.view.feed(text)

    def phase(self, phase: str) -> None:
        if phase != self.message.phase:
            self.message.phase = phase
            self.message.muted = not self.view.begin_phase(phase)

    def call(self, index: object, id: str, name: str, arguments: object) -> None:
        if not isinstance(arguments, str):
            arguments = json.dumps(arguments, ensure_ascii=False) if arguments else ""
        self.message.begun = True
        self.view.feed_call(self.message.number, index, id, name, arguments)

    def parsed_call(self, index: object, id: str, name: str, arguments: object, last: bool) -> None:
        """A call whose raw text is gone. Whoever parsed it may have closed what was cut off."""
        if last and arguments and self.message.finish_reason() == "length":
            reopened = json.dumps(arguments, ensure_ascii=False).rstrip("}]").removesuffix('"')
            self.call(index, id, name, reopened)
        else:
            self.call(index, id, name, arguments)
            self.end_call(index)

    def end_call(self, index: object) -> None:
        self.view.end_call(self.message.number, index)

    def refuse(self, words: str) -> None:
        if words:
            self.message.refusal.append(words)

    def note_reason(self, reason: str) -> None:
        """A later reason never hides a refusal, and only a refusal hides a cut."""
        reason = normal_reason(reason)
        if reason == "refusal" or (reason and self.message.reason not in ("refusal", "length")):
            self.message.reason = reason

    def end_message(self) -> None:
        message = self.message
        message.ended = True
        if message.refusal or message.reason == "refusal":
            if not message.refusal:
                self.view.close("refusal")  # the text so far is all that the model said
            raise self.view.refusal("".join(message.refusal))
        self.view.end_message(message.number, message.finish_reason())

    def finish(self) -> None:
        last = self._speaker or self.message
        for message in self._messages:
            self.message = message
            self.end_message()
        self.view.close(last.finish_reason())
