"""`key: value` lines. Two together are another format, and a value on one is only a part of it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.errors import ParseError
from partialjson.core.find.ranking import Ranking
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64

_EVENT_FIELDS: Final = ("data", "event", "id", "retry")
_WORDS_IN_KEY: Final = 3
# The last word of a heading that a model puts in its prose, as in `Action Input: ...`.
_HEADING: Final = re.compile(
    r"(?i)(?:\w+_)?(?:assistant|a|answer|result|output|response|json|input|action|arg(?:ument)?"
    r"|parameter|thought|observation|question|reason(?:ing)?|explanation|note|source|example"
    r"|format|is|are)s?"
)


@final
class KeyedLine:
    def __init__(self, key: str, separator: i64, value_pos: i64) -> None:
        self.key: Final = key  # or "", for an item of a list
        self.separator: Final[i64] = separator
        self.value_pos: Final[i64] = value_pos


@final
class KeyedLines:
    """The run of such lines that the reply is in, if any."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking: Final = ranking
        self._last: KeyedLine | None = None
        self.format = ""  # once the run has two lines

    def start_line(self, line: KeyedLine | None, i: i64) -> None:
        previous, leader = self._last, self._ranking.leader
        if line is None or previous is None:
            self.end_run()
            self._last = line if line is not None and line.key else None
            return
        self._last = line
        self.format = _format(previous, line)
        if leader is not None and leader.pos == previous.value_pos:
            self._ranking.contradict(leader, ParseError, self.complaint(), i)

    def start_line_with_bracket(self, pos: i64) -> None:
        if self._last is not None and self._last.value_pos < pos:
            self.end_run()

    def end_run(self) -> None:
        self._last = None
        self.format = ""

    def complaint(self) -> str:
        return part_of(self.format)


def part_of(format: str) -> str:
    return f"The reply is {format}, not JSON: this value is only a part of it"


def _format(previous: KeyedLine, line: KeyedLine) -> str:
    if line.separator == ch.EQUALS:
        return "TOML or code"
    are_events = previous.key in _EVENT_FIELDS and line.key in _EVENT_FIELDS
    return "raw server-sent events" if are_events else "YAML"


def keyed_line(a: Lookahead, i: i64, base: i64) -> KeyedLine | None:
    start = a.skip_any(i, "-* ")
    if ch.is_opener(a.at(start)):
        return KeyedLine("", ch.COLON, base + start)
    end = key_end = start
    for _ in range(_WORDS_IN_KEY):
        key_end = a.skip_name(end, "_-.")
        end = a.skip_any(key_end, " *")
        if end == key_end:
            break
    separator = a.at(end)
    if end == start or not ch.is_one_of(separator, ":="):
        return None
    words = a.text[start:end].replace("*", " ").split()
    value = a.skip_any(end + 1, "* \t")
    if words[0].islower() and len(words) == 1:
        is_key = ch.is_space(a.at(end + 1)) or separator == ch.EQUALS or words[0] in _EVENT_FIELDS
        value = a.skip_space(value) if a.spells(value, "\n ") else value
    else:
        is_key = not _is_heading(a, words, value)
    return KeyedLine(words[0], separator, base + value) if is_key else None


def _is_heading(a: Lookahead, words: list[str], value: i64) -> bool:
    """Whether the words before a colon head a sentence, a paragraph or the answer."""
    if _HEADING.fullmatch(words[-1]) is not None:
        return True
    stop = a.find_any(value, "[{\r\n")
    if stop == value:
        return ch.is_line_end(a.at(stop)) or (len(words) > 1 and a.at(stop) == ch.OPEN_BRACE)
    is_sentence = a.at(stop) == ch.FAR or ch.is_opener(a.at(stop))
    return is_sentence or a.text[value:stop].rstrip().endswith((".", "!", ":"))
