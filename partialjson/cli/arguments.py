"""The flags."""

from __future__ import annotations

import argparse
from typing import Any

from partialjson import __version__
from partialjson.core import options, tokenizer

_EPILOG = """\
'partialjson demo' shows a LangChain chain at work. Exit status: 0 for success, 1 for bad input,
2 for a wrong command line."""


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="partialjson",
        usage="%(prog)s [options] [FILE]\n       %(prog)s demo [--model PROVIDER:NAME]",
        description="Read a model's reply as it arrives, and print the JSON in it.",
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="UTF-8 text (default: standard input)")
    add("--sse", action="store_true", help="the input is a provider's raw event stream")
    add("--repairs", action="store_true", help="list the repairs on standard error")
    add("--version", action="version", version=version())

    views = parser.add_argument_group("what to print (default: the final value)")
    add = views.add_mutually_exclusive_group().add_argument
    add("--items", metavar="PATH", help="each match of a path such as 'rows[*]', once it is whole")
    add("--text", metavar="PATH", help="the raw text of one string, as it arrives")
    add("--events", action="store_true", help="each start, delta, done and reset event")
    add("--patches", action="store_true", help="a list of RFC 6902 operations for each change")
    add("--documents", action="store_true", help="every top-level value")
    add("--live", action="store_true", help="redraw the value as it grows, then print it")
    add = views.add_argument
    add("--append", action="store_true", help="with --patches, send only a string's new text")
    add("--drop", action="store_true", help="with --items, keep no item in memory")

    add = parser.add_argument_group("how to parse").add_argument
    add("--no-extract", action="store_true", help="refuse prose, fences and reasoning")
    add("--no-repair", action="store_true", help="refuse malformed JSON")
    add("--allow-truncated", action="store_true", help="accept what is certain of cut-off input")
    markers: dict[str, Any] = {"nargs": 2, "action": "append", "metavar": ("OPENER", "CLOSER")}
    add("--reasoning", help="also skip reasoning between these", default=[], **markers)
    add("--choose", choices=["first", "last"], help="which of several equal documents to take")
    add(
        "--schema",
        metavar="MODULE:NAME|FILE.json",
        help="align with this type or JSON Schema, and validate",
    )
    add("--parse-float", choices=["float", "str"], help="'str' keeps every digit, in a string")
    limit: dict[str, Any] = {"type": _limit, "metavar": "N", "help": "default: %(default)s"}
    add("--max-depth", default=options.MAX_DEPTH, **limit)
    add("--max-chars", default=options.MAX_CHARS, **limit)

    args = parser.parse_args(argv)
    if args.append and not args.patches:
        parser.error("--append needs --patches")
    if args.drop and args.items is None:
        parser.error("--drop needs --items")
    if args.schema and (args.events or args.patches or args.live or args.text is not None):
        parser.error("--schema applies to the final value, --items or --documents")
    try:
        options.Settings(parser_options(args))
    except ValueError as error:
        parser.error(str(error))
    return args


def parser_options(args: argparse.Namespace) -> dict[str, Any]:
    return {
        "extract": not args.no_extract,
        "repair": not args.no_repair,
        "allow_truncated": args.allow_truncated,
        "choose": args.choose,
        "reasoning": args.reasoning,
        "parse_float": str if args.parse_float == "str" else float,
        "max_depth": args.max_depth,
        "max_chars": args.max_chars,
    }


def _limit(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def version() -> str:
    build = "uncompiled" if str(tokenizer.__file__).endswith(".py") else "compiled"
    return f"partialjson {__version__} ({build})"
