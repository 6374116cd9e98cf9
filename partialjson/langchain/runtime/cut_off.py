"""Which parts of a final value are unfinished, when its reply was cut off."""

from __future__ import annotations

import re
from typing import Any, NamedTuple, Protocol

from partialjson.core.values import MISSING, Path
from partialjson.langchain.runtime.parts import is_single, is_unordered, members

_WORD = re.compile(r"[^\W_]+")


class CutReply(Protocol):
    """Its paths are the final value's, with keys as JSON spells them."""

    def is_complete(self, path: Path) -> bool: ...

    def before_validators(self, path: Path) -> Any:
        """The JSON at `path`; or `MISSING`, as it is if no validator can move a list's items."""


class CutParts(NamedTuple):
    unfinished: frozenset[Path]
    doubtful: frozenset[Path]  # whole items were written there, but may have been moved


def cut_parts(value: Any, reply: CutReply) -> CutParts:
    # Each path, that path as JSON spells it, the part there, and the ids of the parts around it.
    found: list[tuple[Path, Path, Any, tuple[int, ...]]] = [((), (), value, ())]
    doubtful: set[Path] = set()
    for path, spelled, part, around in found:  # it grows as we go
        if id(part) in around:  # a validator has linked it to its parent
            continue
        whole: list[tuple[Any, Any]] = []
        for key, child in members(part):
            inside = (*spelled, str(getattr(key, "value", key)) if isinstance(part, dict) else key)
            if is_unordered(part) or not reply.is_complete(inside):
                found.append(((*path, key), inside, child, (*around, id(part))))
            else:
                whole.append((key, child))
        written = reply.before_validators(spelled) if whole else MISSING
        if isinstance(written, list) and not reply.is_complete((*spelled, len(written) - 1)):
            cut = _contents(written[-1])
            doubtful.update(
                (*path, key)
                for key, child in whole
                if not _has_stayed(_contents(child), _contents(written[key]), cut)
            )
    return CutParts(frozenset(path for path, *_ in found), frozenset(doubtful))


class _Contents(NamedTuple):
    texts: set[str]  # of an item's single values
    words: set[str]  # in those, which outlast most of what a validator does to them


def _contents(item: Any) -> _Contents:
    texts: set[str] = set()
    parts, seen = [item], set()
    for part in parts:  # it grows as we go
        if part is None or id(part) in seen:
            continue
        seen.add(id(part))
        if is_single(part):
            texts.add(str(getattr(part, "value", part)))
        else:
            parts += [child for _, child in members(part)]
    return _Contents(texts, set(_WORD.findall(" ".join(texts).casefold())))


def _has_stayed(item: _Contents, written: _Contents, cut: _Contents) -> bool:
    """Whether a validated item shows that it is the one `written` there, not the `cut` one."""
    if item.texts & (cut.texts - written.texts) or item.words & (cut.words - written.words):
        return False
    own = written.words - cut.words
    if cut.words and cut.words <= written.words:  # only what the cut one lacks tells them apart
        return bool(own) and own <= item.words
    return written.words <= item.words or bool(cut.words and item.words & own)
