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
# Without their first letter these are words, so only a stray backslash shows them to be commands.
_WORDS: Final = frozenset("nexists nless nmid nparallel nsubset tan top".split())
# These are also a line that starts `i = 0` or `e.g.`, so they count only beside mathematics.
_LETTERS: Final = frozenset("ne ni nu rm to tt".split())

_COMMANDS: Final = _CERTAIN | _CERTAIN_IN_MATH | _WORDS | _LETTERS
_PREFIXES: Final = frozenset(
    [name[:size] for name in _COMMANDS for size in range(1, len(name) + 1)]
)
_SECOND_LETTERS: Final = {
    first: "".join({name[1] for name in _COMMANDS if name[0] == first}) for first in "bfnrt"
}
_AFTER_N: Final = _SECOND_LETTERS["n"]
_AFTER_R: Final = _SECOND_LETTERS["r"]
_AFTER_T: Final = _SECOND_LETTERS["t"]

_SUSPECT: Final = re.compile(
    r"\\(?=[bf][a-z]|n[{n}]|r[{r}]|t[{t}])(?:{names})(?![A-Za-z])".format(
        names="|".join(sorted(_CERTAIN | _CERTAIN_IN_MATH)), **_SECOND_LETTERS
    )
)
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
    if "\\" not in text:
        return False
    found = _SUSPECT.search(text)
    while found is not None:
        start = before = found.start()
        while before > 0 and text[before - 1] == "\\":
            before -= 1
        if (start - before) % 2 == 0:
            return True
        found = _SUSPECT.search(text, found.end())
    return False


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
    offsets = [offset for offset in offsets if _SUSPECT.match(text, offset)]
    k = 0
    for span in _MATH.finditer(text if offsets else ""):
        while k < len(offsets) and offsets[k] < span.start():
            k += 1
        if k < len(offsets) and offsets[k] < span.end():
            return True
    return False
