"""Reads the input through the view that the flags choose, and prints what it gives."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from partialjson._display import spell_path
from partialjson._stream import Stream, stream
from partialjson.cli.arguments import parser_options
from partialjson.cli.failure import USAGE, Failure, require
from partialjson.cli.output import print_lines, print_text, print_value, report
from partialjson.views.events import Event

_READ_SIZE = 65536


def parse(args: Namespace) -> None:
    chunks: Iterator[Any] = _read(args.file)
    if args.sse:
        require("sseclient", "sseclient-py", "--sse")
        from partialjson.cli.sse import provider_items

        chunks = provider_items(chunks)
    schema, dump = None, None
    if args.schema:
        from partialjson.cli.schema import Schema

        named = Schema(args.schema)
        schema, dump = named.type, named.dump
    whole_schema = schema if args.items is None else None
    with stream(chunks, schema=whole_schema, **parser_options(args)) as reply:
        try:
            _print(reply, _view(reply, args, schema), args, dump)
        finally:
            if args.repairs:
                sys.stdout.flush()
                for repair in reply.repairs:
                    report(f"repair: {repair.kind} at char {repair.pos}, {spell_path(repair.path)}")


def _read(name: str) -> Iterator[bytes]:
    """Whatever has arrived, with no wait for a full buffer."""
    try:
        file = open(0 if name == "-" else name, "rb", buffering=0, closefd=name != "-")  # noqa: SIM115
    except OSError as error:
        raise Failure(f"cannot read {name}: {error.strerror}", USAGE) from None
    with file:
        while chunk := file.read(_READ_SIZE):
            yield chunk
            # The chunk's output is written by now. One flush for all of it comes before any wait.
            sys.stdout.flush()


def _print(
    reply: Stream[Any],
    outputs: Iterable[Any] | None,
    args: Namespace,
    dump: Callable[[Any], Any] | None,
) -> None:
    if outputs is None:
        if args.live:
            require("rich", "rich", "--live")
            from partialjson.cli.live import watch

            watch(reply)
        print_value(dump(reply.collect()) if dump else reply.collect())
    elif args.text is not None:
        print_text(outputs)
    else:
        print_lines(map(dump, outputs) if dump else outputs)


def _view(reply: Stream[Any], args: Namespace, schema: Any) -> Iterable[Any] | None:
    try:
        if args.items is not None:
            return reply.items(args.items, schema=schema, drop=args.drop)
        if args.text is not None:
            return reply.text(args.text)
    except ValueError as error:  # a bad path
        raise Failure(str(error), USAGE) from None
    if args.events:
        return map(_event_as_dict, reply.events())
    if args.patches:
        return reply.patches(args.append)
    if args.documents:
        return reply.documents()
    return None


def _event_as_dict(event: Event) -> dict[str, Any]:
    return {"event": type(event).__name__.lower(), **event._fields()}
