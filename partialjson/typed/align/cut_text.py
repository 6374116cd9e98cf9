"""Marks the string in which a document was cut off. Not compiled: mypyc cannot subclass `str`."""

from __future__ import annotations

from typing import Any

from partialjson.core.values import Path, plain_copy, value_at


class CutText(str):
    """Only the start of what the model meant to write."""


def with_cut_text(document: object, path: Path) -> object:
    holder: list[Any] = [plain_copy(document)]
    *parents, key = (0, *path)
    parent = value_at(holder, tuple(parents))
    parent[key] = CutText(parent[key])
    return holder[0]
