"""`partialjson demo`: country names come out of a LangChain chain while the model writes."""

from __future__ import annotations

import argparse
import asyncio
import sys
import time
from collections.abc import AsyncIterator
from typing import Any

from partialjson.cli.failure import USAGE, Failure, require
from partialjson.cli.output import print_lines, print_text

_CHAIN = "prompt | model | JsonOutputParser() | extract_country_names"
_PROMPT = (
    "Give France, Spain and Japan with their populations, as a JSON object whose key `countries` "
    "holds a list of objects, each with the keys `name` and `population`."
)
_REPLY = """\
Here they are:

```json
{
  "countries": [
    {"name": "France", "population": 68400000},
    {"name": "Spain", "population": 48600000},
    {"name": "Japan", "population": 124000000}
  ]
}
```"""


def demo(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="partialjson demo", description=f"Run {_CHAIN}.")
    parser.add_argument(
        "--model",
        metavar="PROVIDER:NAME",
        help="a real model, as LangChain's init_chat_model names it (default: a replayed reply)",
    )
    name = parser.parse_args(argv).model
    require("langchain_core", "langchain-core", "the demo")
    on_terminal = sys.stdout.isatty()
    if on_terminal:
        require("rich", "rich", "the demo")
    model = _replayed_model(on_terminal) if name is None else _real_model(name)
    print_text([f"{_CHAIN}\nmodel: {name or 'a replayed reply'}\n\n"])
    sys.stdout.flush()
    asyncio.run((_draw if on_terminal else _log)(_run_chain(model)))


def _replayed_model(watched: bool) -> Any:
    from partialjson.testing.replay import ReplayChatModel

    return ReplayChatModel(replies=[_REPLY], delay=0.06 if watched else 0, finish_reason="stop")


def _real_model(name: str) -> Any:
    require("langchain", "langchain", "--model")
    from langchain.chat_models import init_chat_model

    try:
        return init_chat_model(name)
    except Exception as error:  # an unknown provider, or its package or key is missing
        raise Failure(f"cannot use the model {name}: {error}", USAGE) from None


async def _run_chain(model: Any) -> AsyncIterator[tuple[str, Any]]:
    """Each snapshot that leaves the parser, and each name that leaves the chain."""
    from langchain_core.prompts import ChatPromptTemplate

    from partialjson.langchain import JsonOutputParser, extract_country_names

    prompt = ChatPromptTemplate([("human", _PROMPT)])
    chain = prompt | model | JsonOutputParser() | extract_country_names
    async for event in chain.astream_events({}):
        if event["event"] == "on_parser_stream":
            yield "snapshot", event["data"]["chunk"]
        elif event["event"] == "on_chain_stream" and not event["parent_ids"]:
            yield "name", event["data"]["chunk"]


async def _draw(outputs: AsyncIterator[tuple[str, Any]]) -> None:
    from rich.console import Console

    from partialjson.cli.live import Screen

    screen = Screen()
    screen.footer = "Names from the chain:"
    start = time.monotonic()
    with screen.live(Console(), transient=False):
        async for kind, value in outputs:
            if kind == "name":
                screen.footer += f"\n  {time.monotonic() - start:4.1f} s  {value}"
            else:
                screen.value = value


async def _log(outputs: AsyncIterator[tuple[str, Any]]) -> None:
    async for kind, value in outputs:
        print_text([f"{kind:9}"])
        print_lines([value])
        sys.stdout.flush()
