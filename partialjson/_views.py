"""Builds each view from a user's options. Streams, LangChain and the command start here."""

from __future__ import annotations

from typing import Any

from partialjson.core.options import Settings
from partialjson.views.documents import Documents
from partialjson.views.events import Events
from partialjson.views.items import Items
from partialjson.views.patches import Patches
from partialjson.views.snapshots import Snapshots
from partialjson.views.text import Text
from partialjson.views.view import DocumentView, View


def final_value(options: dict[str, Any]) -> View:
    return DocumentView(Settings(options))


def snapshots(options: dict[str, Any]) -> View:
    return Snapshots(Settings(options))


def events(options: dict[str, Any]) -> View:
    return Events(Settings(options))


def items(options: dict[str, Any], path: object, schema: Any = None, drop: bool = False) -> View:
    return Items(Settings(options), path, drop)


def text(options: dict[str, Any], path: object) -> View:
    return Text(Settings(options), path)


def patches(options: dict[str, Any], append: bool = False) -> View:
    return Patches(Settings(options), append)


def documents(options: dict[str, Any]) -> View:
    return Documents(Settings(options))
