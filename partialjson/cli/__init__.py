"""The `partialjson` command. What only some flags need is imported when they are given."""

from partialjson.cli.command import main

__all__ = ["main"]
