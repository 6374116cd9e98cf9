"""Whether a bracket in prose starts a value. The first rule that matches decides; with none, it is
prose. `bracket.py` and `wording.py` name the facts.

A rule's example needs it, and its near miss gets the other verdict; the tests check both. When in
doubt, say that it is a value: a false candidate costs a refusal at worst, while a missed one
leaves a lesser one to be taken for the document.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core.find import bracket as b
from partialjson.core.find import wording as w
from partialjson.core.find.bracket import Bracket

if TYPE_CHECKING:
    from mypy_extensions import i64

VALUE: Final = True
PROSE: Final = False
_ANY: Final = 0


@final
class Rule:
    def __init__(
        self,
        name: str,
        starts_value: bool,
        example: str,
        near_miss: str,
        position: i64 = _ANY,
        leader: i64 = _ANY,
        introduction: i64 = _ANY,
        opening: i64 = _ANY,
        body: i64 = _ANY,
        follower: i64 = _ANY,
    ) -> None:
        self.name: Final = name
        self.starts_value: Final = starts_value
        self.example: Final = example
        self.near_miss: Final = near_miss
        self._position: Final[i64] = position
        self._leader: Final[i64] = leader
        self._introduction: Final[i64] = introduction
        self._opening: Final[i64] = opening
        self._body: Final[i64] = body
        self._follower: Final[i64] = follower

    def matches(self, it: Bracket) -> bool:
        """The facts that need the least text come first."""
        return (
            (self._position == _ANY or self._position & it.position != 0)
            and (self._leader == _ANY or self._leader & it.leader != 0)
            and (self._opening == _ANY or self._opening & it.opening() != 0)
            and (self._introduction == _ANY or self._introduction & it.introduction() != 0)
            and (self._body == _ANY or self._body & it.body() != 0)
            and (self._follower == _ANY or self._follower & it.follower() != 0)
        )


_INTRODUCED: Final = w.VERB | w.COLON | w.WRAPPER

# fmt: off
RULES: Final = [
    Rule("all of a JSON fence", VALUE, "```json\n[a]\n```", "```\n[a]\n```",
         position=b.OPENS_JSON_FENCE),
    Rule("a bracket that is spoken of", PROSE, 'Use "[" here', 'He wrote "["a"]" here',
         position=b.QUOTED),
    Rule("members", VALUE, 'So rows[{"a": 1}] it is', 'The keys {"a", "b"} are set',
         opening=b.KEY),
    Rule("a subscript", PROSE, 'Use rows["id"] here', 'Use rows ["id"] here',
         position=b.AFTER_NAME),
    Rule("strings or rows", VALUE, "We saw [[1], [2]] there", "We saw [[1]] there",
         opening=b.ITEM),
    Rule("a citation", PROSE, "Sources:\n[1, 2]", "Sizes:\n[1, 2]",
         introduction=w.CITING, body=b.NUMBERS | b.MARK),
    Rule("opens a line as a value does", VALUE, "{a: b} it is", "{a} it is",
         position=b.STARTS_LINE, opening=b.BARE_KEY | b.LIKELY_ITEM | b.LINE_BREAK | b.EMPTY),
    Rule("an introduced list", VALUE, "I got [1, 2, 3].", "It was shown [1, 2, 3000].",
         introduction=_INTRODUCED, opening=b.LIKELY_ITEM | b.LINE_BREAK),
    Rule("values further in", VALUE, "We saw {a: b, c: 1} there", "We saw {a: b, c: d} there",
         body=b.VALUES),
    Rule("opens a line and goes on", VALUE, "[a, b,\nc]", "An aside [a, b,\nc]",
         position=b.STARTS_LINE, body=b.UNCLOSED),
    Rule("a footnote to an object", PROSE, 'So {"a": 1}\n\n[1]', 'Not {"a": 1} but:\n[1]',
         leader=b.OBJECT_LEADS, introduction=w.NO_INTRODUCTION | w.FULL_STOP, body=b.MARK),
    Rule("alone on its line", VALUE, "Here\n[7]\nThanks", "Here\n[7] Town archive",
         position=b.STARTS_LINE, body=b.MARK | b.ONE_VALUE | b.NUMBERS | b.WORD_LIST,
         follower=b.LINE_END),
    Rule("one value after a colon", VALUE, "Result: [] as it is empty", "It is [] if it is empty",
         introduction=w.COLON, body=b.ONE_VALUE),
    Rule("one value that ends a sentence", VALUE, "Sure. {} Anything else?", "Use {} Anywhere",
         introduction=_INTRODUCED | w.FULL_STOP, body=b.ONE_VALUE,
         follower=b.LINE_END | b.PUNCTUATION | b.NEW_SENTENCE),
    Rule("one number that ends a sentence", VALUE, "The answer is [7].", "It is big [7].",
         introduction=_INTRODUCED, body=b.MARK, follower=b.LINE_END | b.PUNCTUATION),
    Rule("numbers that may outdate a list", VALUE, "Given: [2, 1]. In order [1, 2].",
         "Given: [2, 1]. Papers [1, 2] agree.",
         leader=b.NUMBERS_LEAD, body=b.NUMBERS, follower=b.LINE_END | b.PUNCTUATION),
    Rule("numbers that correct a list", VALUE, "Given: [2, 1]. Wait, then [1, 2] fits.",
         "Given: [2, 1]. So then [1, 2] fits.",
         leader=b.NUMBERS_LEAD, introduction=w.CORRECTING, body=b.NUMBERS),
    Rule("one number that may outdate a list", VALUE, "Given: [2, 1]. No, [1]",
         "Given: [2, 1]. It is known.[1]",
         leader=b.NUMBERS_LEAD, introduction=w.NO_INTRODUCTION, body=b.MARK, follower=b.LINE_END),
]
# fmt: on


def starts_value(bracket: Bracket) -> bool:
    for rule in RULES:
        if rule.matches(bracket):
            return rule.starts_value
    return PROSE
