"""The one reader of markup: where in a reply the next character stands.

Its user calls `look`, which changes nothing, and then one of `take`, for the markup that was
found, `skip`, for text, or `pass_value`, for a JSON value that it read by itself. `step` picks
between the first two.

    region     ends at
    CONTENT    a marker that opens one of the others
    REASONING  one of its own closers
    JSON_CALL  any marker
    OTHER_CALL one of its own closers

A marker is only text in backticks, in a fence, or where a sentence speaks of it; a call's also in
quotation marks or a blockquote.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.lookahead import REACH, Lookahead
from partialjson.core.markup import marker as mk
from partialjson.core.markup.index import EVERY_FAMILY, GLUED_INITIAL, STOP, closers_of, index_with
from partialjson.core.markup.marker import Marker

if TYPE_CHECKING:
    from mypy_extensions import i64

# Regions.
CONTENT: Final = 0
JSON_CALL: Final = 1
REASONING: Final = 2
OTHER_CALL: Final = 3

# Kinds of fence.
NO_FENCE: Final = 0
JSON_FENCE: Final = 1
PLAIN_FENCE: Final = 2
CODE_FENCE: Final = 3

# What `look` finds.
TEXT: Final = 0
BACKTICKS: Final = 1  # of inline code
FENCE: Final = 2
MENTION: Final = 3  # a marker that is only text
MARKER: Final = 4

_FENCE_MARKS: Final = 3
_WORTH_A_SEARCH: Final = 32
_NO_MARKER: Final = Marker(mk.MEANS_NOTHING, "none")


@final
class Markup:
    """Only its own methods write its fields."""

    def __init__(self, ahead: Lookahead, own_reasoning: tuple[tuple[str, str], ...]) -> None:
        self._ahead: Final = ahead
        self._content_markers: Final = index_with(own_reasoning) if own_reasoning else EVERY_FAMILY
        self._markers = self._content_markers
        self.region: i64 = CONTENT
        self.fence: i64 = NO_FENCE
        self.fence_holds_call = False  # which is a quotation only if the fence closes
        self._fence_marks = ""
        self._fence_is_inline = False  # it opened on this line
        self.is_first = True  # in the reply, the fence or the call
        self.starts_line = True
        self._open_backticks: i64 = 0
        self._may_be_code = False  # three or more are open on this line, or else were stray
        self._is_in_blockquote = False
        self.last: i64 = ch.NEWLINE
        self._before_last: i64 = ch.NEWLINE
        self.last_mark: i64 = ch.END  # the last character that is not white space
        self._opener_was_mentioned = False  # on this line, or in this fence
        self._has_called = False
        self._content_was_declared = False
        # What `look` found.
        self.marker = _NO_MARKER
        self.end: i64 = 0
        self.may_be_marker = False  # if the look was starved
        self._found: i64 = TEXT
        self._marks = ""
        self._label: str | None = None  # that of the fence that opens, if one does

    def look(self, text: str, i: i64) -> i64:
        """What is at `i`. The answer is void if the look-ahead was starved."""
        a = self._ahead
        c: i64 = ord(text[i])
        a.open(text, i + REACH)  # twice the reach, since a call's marker holds its name
        found = self._look_for_marker(i, c)
        self.may_be_marker = a.starved
        is_mark = c == ch.BACKTICK or (c == ch.TILDE and self.starts_line)
        if found == TEXT and is_mark and self.region <= JSON_CALL:
            found = self._look_at_marks(i, c)
        a.open(text, i)
        self._found = found
        return found

    def is_structure(self) -> bool:
        """Whether what was found is a fence or a marker."""
        return self._found == FENCE or self._found == MARKER

    def opens_line(self) -> bool:
        """Whether nothing but white space or the opening of a fence is before it on its line."""
        return self.starts_line or self.is_first

    def is_escaped(self) -> bool:
        return self.last == ch.BACKSLASH and self._before_last != ch.BACKSLASH

    def is_in_backticks(self) -> bool:
        return self._open_backticks > 0

    def withdraws(self) -> bool:
        """Whether the marker that was found shows that all before it was reasoning."""
        is_closer = self.marker.role == mk.CLOSES_REASONING
        return is_closer and self.region != REASONING and not self._content_was_declared

    def name_and_id(self, text: str, i: i64) -> tuple[str, str]:
        """Those of the call whose marker was found at `i`, or "" for each that it lacks."""
        fields: dict[str, str] = {}
        self._ahead.open(text, i + REACH)
        self.marker.match(self._ahead, i, fields)
        return fields.get("{name}", ""), fields.get("{id}", "")

    def step(self, text: str, i: i64) -> i64:
        """Step over whatever `look` found at `i`."""
        return self.skip(text, i) if self._found == TEXT else self.take(text, i)

    def take(self, text: str, i: i64) -> i64:
        """Step over the markup that `look` found at `i`."""
        found = self._found
        if found == MARKER:
            self._take_marker()
            return self.end
        self.pass_value(ord(text[self.end - 1]))
        if found == FENCE:
            self._take_fence()
        elif found == MENTION:
            self._opener_was_mentioned |= self.marker.role == mk.OPENS_REASONING
            self.fence_holds_call |= self.marker.role == mk.OPENS_CALL
        elif self._open_backticks == self.end - i:
            self._open_backticks = 0
        elif self._open_backticks == 0 and self.end - i < _FENCE_MARKS:
            self._open_backticks = self.end - i
        elif self._open_backticks == 0:
            self._may_be_code = not self._may_be_code
        return self.end

    def skip(self, text: str, i: i64) -> i64:
        """Step over the character at `i`, and the text after it up to any that may matter."""
        is_one_space = self.region < REASONING and ch.is_space(ord(text[i]))
        stop = i + 1 if is_one_space else self._next_stop(text, i + 1, ord(text[i]))
        self.pass_text(text, i, stop)
        return stop

    def skip_plain(self, text: str, i: i64) -> i64:
        """Step over the text at `i` that needs no look, if there is any: most of a line's rest."""
        if self.region < REASONING and self.opens_line():
            return i
        stop = self._next_stop(text, i, self.last)
        if stop > i:
            self.pass_text(text, i, stop)
        return stop

    def pass_text(self, text: str, start: i64, stop: i64) -> None:
        """Step over text that holds no markup, and no line's end unless that is all of it."""
        self._before_last = ord(text[stop - 2]) if stop - start > 1 else self.last
        self.last = ord(text[stop - 1])
        while stop > start and ch.is_space(ord(text[stop - 1])):
            stop -= 1
        if stop > start:
            self.last_mark = ord(text[stop - 1])
        if self.region >= REASONING:
            return
        if stop > start:
            self._is_in_blockquote |= self.starts_line and ord(text[start]) == ch.GREATER
            self.is_first = self.starts_line = False
        elif self.last == ch.NEWLINE:
            self.starts_line = True
            self._fence_is_inline = self._may_be_code = self._is_in_blockquote = False
            self._open_backticks = 0
            self._opener_was_mentioned &= self.fence != NO_FENCE

    def pass_comment(self, text: str, i: i64) -> None:
        """Step over one character of a comment, after which a value is still the first."""
        is_first = self.is_first
        self.pass_text(text, i, i + 1)
        self.is_first = is_first

    def pass_value(self, last: i64) -> None:
        self._before_last = self.last = self.last_mark = last
        self.is_first = self.starts_line = False

    def _next_stop(self, text: str, i: i64, last: i64) -> i64:
        markers = self._markers
        size: i64 = len(text)
        if size - i > _WORTH_A_SEARCH and markers.only_initial:
            stop: i64 = text.find(markers.only_initial, i)
            return stop if stop >= 0 else size
        ascii_kinds = markers.ascii_kinds
        takes_any_glue = self.region >= REASONING
        while i < size:
            c: i64 = ord(text[i])
            if c <= ch.LAST_ASCII:  # inline, and no conditional expression, which would box it
                kind: i64 = ascii_kinds[c]
            else:
                kind = markers.kind_of(c)
            if kind >= STOP or (kind == GLUED_INITIAL and (takes_any_glue or _takes_glue(last))):
                break
            last = c
            i += 1
        return i

    # Markers.

    def _look_for_marker(self, i: i64, c: i64) -> i64:
        markers = self._markers.starting_with(c)
        if markers is None:
            return TEXT
        text = self._ahead.text
        second: i64 = ord(text[i + 1]) | mk.ANY_CASE if i + 1 < len(text) else mk.ANY_SECOND
        for marker in markers:
            if (
                second != marker.second
                and second != mk.ANY_SECOND
                and marker.second != mk.ANY_SECOND
            ):
                continue
            end = marker.match(self._ahead, i) if self._may_stand_here(marker) else mk.NO_MATCH
            if end != mk.NO_MATCH:
                self.marker, self.end = marker, end
                return MENTION if self._is_mention(marker, end) else MARKER
        return TEXT

    def _may_stand_here(self, marker: Marker) -> bool:
        if self.region == REASONING:
            return True
        if self.region == OTHER_CALL:  # its arguments may hold any text, but a tag ends them
            return self.last_mark == ch.GREATER or not marker.is_closing_tag
        if marker.only_first:
            return self.last_mark == ch.END
        if marker.role == mk.CLOSES_CALL:
            return self._has_called
        return not marker.is_glued or _takes_glue(self.last)

    def _is_mention(self, marker: Marker, end: i64) -> bool:
        a = self._ahead
        is_quoted = ch.is_one_of(self.last, "`\"'") and ch.is_one_of(self._before_last, " \n(")
        if is_quoted and a.at(end) == self.last:
            return True
        follows_word = self.last == ch.SPACE and ch.is_alnum(self._before_last)
        if self.region != CONTENT:
            return self.region == REASONING and follows_word and _word_follows(a, end)
        if marker.role == mk.OPENS_CALL and (
            is_quoted or self._may_be_code or self._is_in_blockquote
        ):
            return True
        is_closer = marker.role == mk.CLOSES_REASONING
        if self._open_backticks > 0 or (is_closer and self._opener_was_mentioned):
            return True
        if self.fence == JSON_FENCE:  # a prompt may have opened it, before the model's reasoning
            return marker.role == mk.OPENS_CALL
        if self.fence != NO_FENCE:  # reasoning may have left it open
            return not (is_closer and self.opens_line())
        return follows_word and (ch.is_one_of(a.at(end), ".,;:)/") or _word_follows(a, end))

    def _take_marker(self) -> None:
        marker = self.marker
        role = marker.role
        if self.withdraws() or self.region == JSON_CALL:
            self.fence = NO_FENCE
        if self.withdraws() or role == mk.OPENS_CALL:
            self.is_first = True
        self.starts_line |= role != mk.MEANS_NOTHING
        self._open_backticks = 0
        self._may_be_code = self._is_in_blockquote = False
        self._has_called |= role == mk.OPENS_CALL
        self._content_was_declared |= role == mk.OPENS_CONTENT
        self._before_last = self.last = self.last_mark = ch.GREATER
        if role == mk.OPENS_CALL:
            self.region = OTHER_CALL if marker.body == mk.NOT_JSON else JSON_CALL
        else:
            self.region = REASONING if role == mk.OPENS_REASONING else CONTENT
        self._markers = closers_of(marker) if self.region >= REASONING else self._content_markers

    # Fences.

    def _look_at_marks(self, i: i64, mark: i64) -> i64:
        """Three or more marks open a fence, close one, do both, or are only text."""
        a = self._ahead
        self.end = marks_end = a.skip_any(i, "`" if mark == ch.BACKTICK else "~")
        if marks_end - i < _FENCE_MARKS:
            return BACKTICKS if mark == ch.BACKTICK else TEXT
        label_start = a.skip_blanks(marks_end)
        has_label = ch.is_lower(a.at(label_start)) or ch.is_upper(a.at(label_start))
        label_end = a.skip_name(label_start, "+#-_./") if has_label else marks_end
        after = a.at(a.skip_blanks(label_end))
        ends_line = after == ch.END or ch.is_line_end(after)
        self._marks = a.text[i:marks_end]
        if self.fence == NO_FENCE:
            opens = self.starts_line or ends_line or ch.is_opener(after)
            closes = False
        else:
            opens = has_label and ends_line and self.fence != CODE_FENCE
            is_in_code = self.fence != JSON_FENCE and not self._fence_is_inline
            is_at_edge = ends_line or self.starts_line or ch.is_closer(self.last)
            closes = self._marks.startswith(self._fence_marks) and (
                not is_in_code or (is_at_edge and not (has_label and label_start == marks_end))
            )
        self._label = a.text[marks_end:label_end].strip().lower() if opens else None
        if opens:
            self.end = label_end
        return FENCE if opens or closes else BACKTICKS

    def _take_fence(self) -> None:
        label = self._label
        if label is None:
            self.fence = NO_FENCE
        elif label:
            self.fence = JSON_FENCE if "json" in label else CODE_FENCE
        else:
            self.fence = PLAIN_FENCE
        self._fence_marks = self._marks
        self.fence_holds_call = False
        self.is_first = self._fence_is_inline = label is not None
        self._open_backticks = 0
        self._opener_was_mentioned = False


def _word_follows(a: Lookahead, i: i64) -> bool:
    return a.at(i) == ch.SPACE and ch.is_lower(a.at(i + 1))


def _takes_glue(c: i64) -> bool:
    """After a letter or a space, a marker of plain words would hold back too much text."""
    return c != ch.SPACE and not ch.is_lower(c) and not ch.is_upper(c)
