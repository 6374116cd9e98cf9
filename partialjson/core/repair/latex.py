"""LaTeX commands that JSON would read as an escape and some letters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64

_COMMANDS: Final = frozenset(
    """
    nabla natural ncong nearrow neg neq newcommand newline newpage nexists ngeq ngtr nleftarrow
    nleq nless nmid noindent nolimits nonumber norm normalsize not notag notin nparallel
    nrightarrow nsim nsubset nsubseteq nsupseteq nwarrow
    raisebox rangle rbrace rbrack rceil ref renewcommand rfloor rho right
    rmfamily root rtimes rule rvert rVert
    tag tan tanh tau tbinom text textbf textcolor textit textnormal textrm textsc textsf textstyle
    textsubscript textsuperscript texttt tfrac therefore theta thinspace tilde times tiny title top
    triangle
    """.split()
)
_FAMILIES: Final = frozenset(["right", "triangle"])  # these start many commands
# These are also a line that starts `i = 0` or `e.g.`, so they count only among mathematics.
_SHORT_COMMANDS: Final = frozenset(["ne", "ni", "nu", "rm", "to", "tt"])
_PREFIXES: Final = frozenset(
    [name[:size] for name in _COMMANDS | _SHORT_COMMANDS for size in range(1, len(name) + 1)]
)


def is_latex_command(a: Lookahead, i: i64, before: i64) -> bool:
    """Whether the letters at `i` name a command. `before` is the character before the backslash."""
    end = i + 1
    while ch.is_lower(a.at(end)) or ch.is_upper(a.at(end)):
        end += 1
        if a.text[i:end] in _FAMILIES:
            return True
        # Stop at once, so that an ordinary line is not held back until its first word is whole.
        if a.text[i:end] not in _PREFIXES:
            return False
    if end == i + 1:
        return False
    name = a.text[i:end]
    if name in _SHORT_COMMANDS:
        return ch.is_one_of(before, " ${(=") or ch.is_one_of(a.at(end), "\\{}$_^")
    return name in _COMMANDS
