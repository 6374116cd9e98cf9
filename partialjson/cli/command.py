"""Runs the command, and turns each way of ending into an exit status."""

from __future__ import annotations

import os
import sys

from partialjson.cli.arguments import parse_arguments
from partialjson.cli.failure import BAD_INPUT, Failure, explain
from partialjson.cli.output import report
from partialjson.cli.parse import parse

# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        try:
            _run(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except OSError as error:
        _discard_output()
        report(explain(error))
        return BAD_INPUT
    except Exception as error:  # a schema's validators and a real model can raise anything
        report(explain(error))
        return error.status if isinstance(error, Failure) else BAD_INPUT
    return 0


def _run(argv: list[str]) -> None:
    if argv[:1] == ["demo"]:
        from partialjson.cli.demo import demo

        demo(argv[1:])
    else:
        parse(parse_arguments(argv))


def _discard_output() -> None:
    """Python flushes standard output again as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
