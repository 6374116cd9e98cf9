"""What every provider's items come down to: messages with text, calls and a way of ending."""

from __future__ import annotations

import json
from collections import deque
from typing import final

from partialjson.core.ending import UNSTATED, Ending, ending_of
from partialjson.views.view import View


@final
class Message:
    def __init__(self, number: int) -> None:
        self.number = number
        self.id = ""
        self.begun = False  # it has text or a call
        self.stated = UNSTATED
        self.owes_reason = False  # its protocol always sends one, so none means a lost connection
        self.refusal: list[str] = []
        self.has_text = False
        self.said: deque[str] = deque(maxlen=200)  # a refusal may have no other words
        self.phase = ""
        self.phase_block: object = None
        self.ended = False

    def ending(self) -> Ending:
        return self.stated if self.stated.word else ending_of(None, self.owes_reason)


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
        if not text:
            return
        if message.phase == "commentary":
            self.view.feed_commentary(text)
            return
        if message is not self._speaker:
            if self._speaker is not None:
                self.view.switch_message(message.has_text)
                if message.phase == "final_answer":
                    self.view.begin_answer()
            self._speaker = message
            message.begun = message.has_text = True
        message.said.append(text)
        self.view.feed(text)

    def phase(self, phase: str) -> None:
        if phase != self.message.phase:
            self.message.phase = phase
            if phase == "final_answer":
                self.view.begin_answer()

    def call(self, index: object, id: str, name: str, arguments: object) -> None:
        if not isinstance(arguments, str):
            arguments = json.dumps(arguments, ensure_ascii=False) if arguments else ""
        self.message.begun = True
        self.view.feed_call(self.message.number, index, id, name, arguments)

    def parsed_call(self, index: object, id: str, name: str, arguments: object, last: bool) -> None:
        """A call whose raw text is gone. Whoever parsed it may have closed what was cut off."""
        if last and arguments and self.message.ending().is_cut:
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
        ending, earlier = ending_of(reason), self.message.stated
        if ending.voids_reply or (reason and not (earlier.voids_reply or earlier.is_cut)):
            self.message.stated = ending

    def end_message(self) -> None:
        message = self.message
        message.ended = True
        if message.refusal:
            self.note_reason("refusal")
        if message.stated.voids_reply:
            said, refusal = "".join(message.said), "".join(message.refusal)
            raise message.stated.void_error(self.view.error, said, refusal)
        self.view.end_message(message.number, message.ending())

    def finish(self) -> None:
        last = self._speaker or self.message
        for message in self._messages:
            self.message = message
            self.end_message()
        self.view.close(last.ending())
