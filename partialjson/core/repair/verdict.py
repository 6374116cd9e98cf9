"""What a repair rule returns: the step to take, where reading goes on, and the repair to list.

A rule changes nothing; `core/mending.py` applies its verdict. A rule that has looked at text
that has not arrived is thereby waiting, and its verdict is thrown away.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core.errors import ParseError

if TYPE_CHECKING:
    from mypy_extensions import i64

# The steps, each with what its `value` is. Between tokens:
GO_TO: Final = 0  # a state
PASS_COMMA: Final = 1
OPEN_COMMENT: Final = 2
OPEN_STRING: Final = 3  # a `Quoting`
OPEN_WORD: Final = 4
OPEN_TUPLE: Final = 5
DOUBLE_BRACE: Final = 6
CLOSE_DOWN_TO: Final = 7  # a depth
CLOSE_BEFORE_ITEM: Final = 8
REOPEN_KEY: Final = 9  # the key so far
REOPEN_AS_VALUE: Final = 10  # the key
# In a string:
ADD_TEXT: Final = 11  # the text
OPEN_QUOTATION: Final = 12  # the quote
CLOSE_QUOTATION: Final = 13  # the quote
ADD_STRAY: Final = 14  # the backslashes
HOLD_ESCAPE: Final = 15  # the escape as written
REQUOTE: Final = 16  # a `Quoting`
CLOSE_STRING: Final = 17
# In a word:
EXTEND_WORD: Final = 18  # the text
END_AS_TEXT: Final = 19  # the key or string
END_AS_SCALAR: Final = 20  # the scalar
END_AS_NUMBER: Final = 21  # its text in ASCII
END_AS_OMISSION: Final = 22
# Anywhere:
CUT_OFF: Final = 23  # a message
REFUSE: Final = 24  # an error's class and message

# The sorts of repair.
SPELLING: Final = 0  # it has one reading
GUESS: Final = 1  # it picks among readings, and stands only while nothing contradicts it
NESTING: Final = 2  # a guess at where a bracket belongs
LAST_NESTING: Final = 3  # the same, to balance the brackets at the end of the document
UNAVOIDABLE: Final = 4  # it is made even with repair off


@final
class Verdict:
    def __init__(self, step: i64, end: i64, value: object = None) -> None:
        self.step: Final[i64] = step
        self.end: Final[i64] = end
        self.value: Final = value
        self.kind = ""  # of the repair, if it is one
        self.sort: i64 = SPELLING
        self.pos: i64 = -1  # of the fault, if that is not where the rule was asked

    def mends(self, kind: str, sort: i64 = SPELLING) -> Verdict:
        self.kind = kind
        self.sort = sort
        return self

    def back_at(self, pos: i64) -> Verdict:
        self.pos = pos
        return self


def refuse(error: type[ParseError], message: str) -> Verdict:
    return Verdict(REFUSE, 0, (error, message))
