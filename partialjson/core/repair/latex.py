r"""LaTeX commands that JSON would read as an escape and some letters, as `\frac` and `\times`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64

# No text has a backspace or a form feed before these letters.
_CERTAIN: Final = frozenset(
    """
    backsim backslash bar barwedge because begin beta beth between bf bfseries bibitem big bigcap
    bigcirc bigcup bigg biggl biggr bigl bigodot bigoplus bigotimes bigr bigsqcup bigstar
    bigtriangledown bigtriangleup biguplus bigvee bigwedge binom blacksquare blacktriangle bm bmod
    bold boldmath boldsymbol bot bowtie boxdot boxed boxminus boxplus boxtimes bra braket breve
    bullet
    fbox fcolorbox flat footnote footnotesize forall frac framebox frak frown
    """.split()
)
# A tab or a line break hardly ever comes before these letters, and never in mathematics.
_CERTAIN_IN_MATH: Final = frozenset(
    """
    nabla natural ncong nearrow neg neq newcommand newline newpage ngeq ngtr nleftarrow nleq
    noindent nolimits nonumber norm normalsize not notag notin nrightarrow nsim nsubseteq nsupseteq
    nwarrow
    raisebox rangle rbrace rbrack rceil ref renewcommand rfloor rho right rightarrow rightarrowtail
    rightharpoondown rightharpoonup rightleftarrows rightleftharpoons rightrightarrows
    rightsquigarrow rmfamily root rtimes rule rvert rVert
    tag tanh tau tbinom text textbf textcolor textit textnormal textrm textsc textsf textstyle
    textsubscript textsuperscript texttt tfrac therefore theta thinspace tilde times tiny title
    triangle triangledown triangleleft trianglelefteq triangleq triangleright trianglerighteq
    """.split()
)
# These may be words, or stand outside mathematics, so only a stray backslash shows a command.
_WORDS: Final = frozenset(
    """
    newblock newtheorem nexists nless nmid nparallel nsubset rank tableofcontents tan textwidth
    today top toprule
    """.split()
)
# These are also a line that starts `i = 0` or `e.g.`, so they count only beside mathematics.
_LETTERS: Final = frozenset("ne ni nu rm to tt".split())

_SUSPECTS: Final = _CERTAIN | _CERTAIN_IN_MATH
_COMMANDS: Final = _SUSPECTS | _WORDS | _LETTERS
_PREFIXES: Final = frozenset(
    [name[:size] for name in _COMMANDS for size in range(1, len(name) + 1)]
)
_SECOND_LETTERS: Final = {
    first: "".join({name[1] for name in _COMMANDS if name[0] == first}) for first in "bfnrt"
}
_AFTER_N: Final = _SECOND_LETTERS["n"]
_AFTER_R: Final = _SECOND_LETTERS["r"]
_AFTER_T: Final = _SECOND_LETTERS["t"]

# As in Markdown, `$5 or $6` is no mathematics. No span runs over an opener, so a search is linear.
_MATH: Final = re.compile(
    r"\$\$[^$]+\$\$|\$[^$\n]+\$(?![\w{(])"
    r"|\\\((?:[^\\]|\\[^()])+\\\)|\\\[(?:[^\\]|\\[^][])+\\\]"
    r"|\\text[a-z]*\{"  # this one is plain enough anywhere
)


def may_hold_latex(text: str | bytes) -> bool:
    """Whether valid JSON may be read otherwise than `json.loads` reads it, with repair on."""
    if isinstance(text, bytes):
        return b"\\" in text and may_hold_latex(text.decode("latin-1"))
    last: i64 = len(text) - 2
    i: i64 = text.find("\\")
    may_be_math = i >= 0 and "$" in text
    while 0 <= i < last:
        c: i64 = ord(text[i + 1])
        after: i64 = ord(text[i + 2])
        if c == ch.BACKSLASH:
            may_be_math = may_be_math or after == ch.OPEN_PAREN or after == ch.OPEN_BRACKET
        elif _is_worth_a_look(c, after, may_be_math) and _is_suspect(text, i):
            return True
        i = text.find("\\", i + 2)
    return False


def _is_suspect(text: str, backslash: i64) -> bool:
    end = backslash + 1
    while end < len(text) and (ch.is_lower(ord(text[end])) or ch.is_upper(ord(text[end]))):
        end += 1
    return text[backslash + 1 : end] in _SUSPECTS


def _is_worth_a_look(first: i64, second: i64, may_be_math: bool) -> bool:
    if first == ord("b") or first == ord("f"):
        return True
    if may_be_math:
        return may_start_command(first, second)
    return first == ord("t") and second == ord("e")


def may_start_command(first: i64, second: i64) -> bool:
    """For the letter of a tab or line break, and the character after it."""
    if second < ch.UPPER_A:
        return False
    letters = _AFTER_N if first == ord("n") else _AFTER_T if first == ord("t") else _AFTER_R
    return ch.is_one_of(second, letters)


def command_at(a: Lookahead, i: i64, before: i64) -> str:
    """The command whose letters are at `i`, if any. `before` precedes its backslash."""
    if ch.is_one_of(a.at(i), "nrt") and not may_start_command(a.at(i), a.at(i + 1)):
        return ""
    end = i + 1
    while ch.is_lower(a.at(end)) or ch.is_upper(a.at(end)):
        end += 1
        # Stop at once, so that an ordinary line is not held back until its first word is whole.
        if a.text[i:end] not in _PREFIXES:
            return ""
    name = a.text[i:end]
    if name in _LETTERS and not (
        ch.is_one_of(before, " ${(=") or ch.is_one_of(a.at(end), "\\{}$_^")
    ):
        return ""
    return name if name in _COMMANDS else ""


def is_command(name: str) -> bool:
    return name in _COMMANDS


def is_certain(command: str) -> bool:
    return command in _CERTAIN


def has_command_in_math(text: str, offsets: list[int]) -> bool:
    """Whether a command starts at one of the ascending `offsets`, between math delimiters."""
    offsets = [offset for offset in offsets if _is_suspect(text, offset)]
    k = 0
    for span in _MATH.finditer(text if offsets else ""):
        while k < len(offsets) and offsets[k] < span.start():
            k += 1
        if k < len(offsets) and offsets[k] < span.end():
            return True
    return False
