"""The other parsers, each by its quickest calls."""

import json
from collections import deque
from functools import partial

import fast_json_repair
import ijson
import jiter
import json_repair
import jsonmend
import streaming_json_parser_native  # noqa: F401 (without it, the peer falls back to Python)
from race import Way
from schemas import Records, RecordsDict, is_the_model
from streaming_json_parser import StreamingJsonParser
from ways import are_the_items, command

yajl = ijson.get_backend("yajl2_c")


def rust_consume(document):
    parser = StreamingJsonParser()
    for chunk in document.chunks:
        parser.consume(chunk)
    return parser.finish().value


def rust_value(document):
    parser = StreamingJsonParser()
    for chunk in document.chunks:
        value = parser.feed(chunk).value
    return value


def rust_poll(document):
    parser = StreamingJsonParser()
    for chunk in document.chunks:
        parser.consume(chunk)
        value = parser.poll().value
    return value


def jiter_so_far(document):
    text = b""
    for chunk in document.encoded:
        text += chunk
        value = jiter.from_json(text, partial_mode="trailing-strings")
    return value


def pydantic_so_far(document):
    text = b""
    for chunk in document.encoded:
        text += chunk
        try:
            value = RecordsDict.validate_json(text, experimental_allow_partial="trailing-strings")
        except ValueError:  # a required field has not begun
            continue
    return value


def mend_stream(document):
    mender = jsonmend.Mender()
    for chunk in document.chunks:
        mender.feed(chunk)
    return mender.close()


def pushed(name, is_right, coroutine, *arguments):
    def run(document, kept=None):
        found, ready = deque(maxlen=kept), ijson.sendable_list()
        parser = coroutine(ready, *arguments, use_float=True)
        for chunk in document.encoded:
            parser.send(chunk)
            if ready:
                found += ready
                ready.clear()
        parser.close()
        return [*found, *ready]

    return Way(name, run, is_right, partial(run, kept=1))


def events_rebuild(events, document):
    builder = ijson.ObjectBuilder()
    for _, event, value in events:
        builder.event(event, value)
    return builder.value == document.value


RUST_CONSUME = Way("streaming-json-parser (Rust) `consume`", rust_consume)
RUST_VALUE = Way("streaming-json-parser (Rust) live value", rust_value)
RUST_POLL = Way("streaming-json-parser (Rust) live value, by `poll`", rust_poll)
JITER_SO_FAR = Way("jiter on the text so far", jiter_so_far)
PYDANTIC_SO_FAR = Way("pydantic partial validation", pydantic_so_far)
# pydantic cannot align, so it reads the document as it should have been written.
PYDANTIC = Way(
    "pydantic `validate_json`", lambda d: Records.model_validate_json(d.bare), is_the_model
)
PYDANTIC_DICTS = Way("pydantic `validate_json`", lambda d: RecordsDict.validate_json(d.bare))
MEND_STREAM = Way("jsonmend `Mender`", mend_stream)
IJSON_ITEMS = pushed("ijson (C) `items_coro`", are_the_items, yajl.items_coro, "items.item")
IJSON_EVENTS = pushed("ijson (C) `parse_coro`", events_rebuild, yajl.parse_coro)
JSON = Way("`json.loads`", lambda d: json.loads(d.whole))
JSON_BARE = Way("`json.loads` on the bare JSON", lambda d: json.loads(d.bare))
# jiter takes only bytes, so a caller who has a `str` pays to encode it.
JITER = Way("jiter", lambda d: jiter.from_json(d.text.encode() if d.whole is d.text else d.whole))
JSON_REPAIR = Way("json_repair", lambda d: json_repair.loads(d.text))
FAST_REPAIR = Way("fast-json-repair (Rust)", lambda d: fast_json_repair.loads(d.text))
# Both are quicker on damaged text if told not to try a strict parser first.
JSON_REPAIR_AT_ONCE = Way(
    "json_repair, `skip_json_loads`", lambda d: json_repair.loads(d.text, skip_json_loads=True)
)
FAST_REPAIR_AT_ONCE = Way(
    "fast-json-repair (Rust), `skip_json_loads`",
    lambda d: fast_json_repair.loads(d.text, skip_json_loads=True),
)
JSON_TOOL = command("`python -m json.tool`", "-m", "json.tool", "--compact")

# Where a peer has several calls for the same work, the quickest counts.
RUST_LIVE = (RUST_VALUE, RUST_POLL)
JSON_REPAIRS = (JSON_REPAIR, JSON_REPAIR_AT_ONCE)
FAST_REPAIRS = (FAST_REPAIR, FAST_REPAIR_AT_ONCE)
