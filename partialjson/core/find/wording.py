"""What the words before a value say about it. They only ever settle what layout leaves open."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

# What introduces a bracket.
NO_INTRODUCTION: Final = 1
FULL_STOP: Final = 2
VERB: Final = 4  # "it is", "I got"
COLON: Final = 8  # or an arrow or an equals sign
WRAPPER: Final = 16  # a tag, backtick or emphasis that opens right before it
CITING: Final = 32  # "see", "Sources:"
CORRECTING: Final = 64  # "Wait", as well as one of the above

_VERBS: Final = frozenset(
    "is are was were be get got gets gives give gave returns return returned yields equals "
    "becomes produces makes".split()
)
_CITING: Final = frozenset("see cf source sources ref refs reference references citations".split())
_WORD_SIZE: Final = 12

_FENCE_OPENER: Final = re.compile(r"(?:```|~~~)[\w ]*\s*\Z")
_VALUE_END: Final = re.compile(r"(?s).*(?:[]}]|```)")
_SENTENCE_END: Final = re.compile(r"(?s).*(?:(?<!e\.g)[.!?]\s|[^:\s]\s*\n|。|,(?= so\b))(?=\s*\S)")
_CORRECTION: Final = re.compile(
    r"(?i)\b(?:wait|actually|sorry|oops|apolog\w+|wrong|mistake|correct(?:ed|ion)|revised"
    r"|updated|fixed|I meant?|second thought|on reflection|scratch that|hmm+|rather(?! than))\b"
    r"|\bthe correct\b|\bno[,.]|更正|修正|抱歉"
    r"|</(?!answer|json|output|result|response|code|b>|i>)\w+>"  # it may end unknown reasoning
)
_ANSWER: Final = re.compile(
    r"(?i)(?:\b(?:answer|result|output|response|final(?:\s\w+)?)(?:\s(?:is|(?:would|should)\sbe))?"
    r"|答案[是为]?|</\w+)\W*\Z"
)
_ASIDE: Final = re.compile(
    r"(?i)\b(?:example|e\.g|for instance|as in|such as|usage)\b|例如"
    r"|\b(?:(?:un)?like|if(?! I\b| we\b)|otherwise|expected|each|every)\b"
    r"|\b(?<!\bI )(?<!\bwe )(?<!\bthat )[wc]ould\b"
    r"|\b(?:the (?:form|format|structure|schema)|you (?:can|may))\b"
    r"|\b(?:not|instead of)\W*\Z|\w\(\Z"
)
_XML_FIELD: Final = re.compile(
    r"(?i)<\w+>\s*(?:<(\w+)>[^<]*</\1>\s*)*<(?!answer|json|output|result|response|code|final)\w+>\s*\Z"
)
_STATEMENT: Final = re.compile(r"\n(?:  |\t)[ \t]*(?:return|[\w.]+ =) \Z")
_PART: Final = re.compile(r"(?i)\b(?:part|field|key|member|entry|value|note|namely|relevant)s?\b")


def introduction(before: str) -> i64:
    if before.endswith("<sup>"):
        return CITING
    unwrapped = before.rstrip("`*")
    if before.endswith((">", "boxed{")) or (unwrapped != before and unwrapped[-1:] in " \n"):
        return WRAPPER
    words = before.rstrip(" \t\r\n`*")
    last_word = words[-_WORD_SIZE:].rstrip(":.*").lower().replace("*", " ").split()[-1:]
    is_attached = words.endswith(":") or "\n" not in before[len(words) :]
    if is_attached and last_word and last_word[0] in _CITING:
        return CITING
    if words.endswith((":", "：", "=", ">", "→")):
        return COLON
    if words.endswith("."):
        return FULL_STOP
    is_verb = bool(last_word) and last_word[0] in _VERBS
    return VERB if is_verb or words.endswith(("!", "是", "为")) else NO_INTRODUCTION


def is_correction(before: str) -> bool:
    """`Wait, that is wrong. It should be`"""
    return _CORRECTION.search(_prose(before)) is not None


def is_announcement(before: str) -> bool:
    """`The answer is`, or the closing tag of what may have been reasoning."""
    return _ANSWER.search(_prose(before)) is not None


def is_the_answer(before: str) -> bool:
    """An announcement that says `answer`; a result or an output may be a tool's."""
    match = _ANSWER.search(_prose(before))
    return match is not None and "answer" in match[0].lower()


def is_aside(before: str) -> bool:
    """`It may be null, as in`, or `On failure you would get`."""
    return _ASIDE.search(_sentence(before)) is not None


def speaks_of_a_part(before: str) -> bool:
    """`The field that matters is`"""
    return _PART.search(_sentence(before)) is not None


def is_xml_field(before: str) -> bool:
    """`<person><name>Bea</name><tags>`, where the last tag does not speak of an answer."""
    return _XML_FIELD.search(before) is not None


def is_statement(before: str) -> bool:
    """An indented line that returns or assigns the value, as in code that has no fence."""
    return _STATEMENT.search(before) is not None


def _prose(before: str) -> str:
    """The text since the last value or fence, less the opening of the value's own fence."""
    return _after(_VALUE_END, _FENCE_OPENER.sub("", before))


def _sentence(before: str) -> str:
    return _after(_SENTENCE_END, _prose(before))


def _after(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return text if match is None else text[match.end() :]
