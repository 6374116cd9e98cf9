"""Random schemas and values, put through the faults that alignment undoes."""

import json
import random
from copy import deepcopy
from itertools import pairwise
from typing import Literal, get_args, get_origin

import jsonpatch
import pytest
from pydantic import BaseModel, TypeAdapter, ValidationError, create_model
from support.typed import grows_into

import partialjson as pj

NAMES = ["first_name", "total", "line_items", "state", "is_open", "home_town", "note", "rank_2"]
STATE = Literal["OPEN", "ON_HOLD", "done"]


def random_type(rng, depth, names):
    roll = rng.random() if depth else 1
    if roll < 0.4:
        return random_model(rng, depth - 1, names)
    if roll < 0.65:
        item = random_type(rng, depth - 1, names)
        return item if get_origin(item) is list else list[item]
    return rng.choice([str, int, float, bool, STATE])


def random_model(rng, depth, names, **fields):
    for name in rng.sample(NAMES, rng.randint(1, 3)):
        kind = random_type(rng, depth, names)
        has_default = kind is int and rng.random() < 0.5
        fields[f"{name}_{next(names)}x"] = kind, 7 if has_default else ...
    return create_model("Model", **fields)


def random_schema(rng):
    names = iter(range(10**6))
    one = random_model(rng, 3, names)
    return rng.choice([one, one, list[one], list[one | random_model(rng, 1, names)]])


def write(rng, kind, rate):
    """A value of this type, and a way to write it with faults at about this rate."""

    def errs():
        return rng.random() < rate

    if get_origin(kind) is list:
        (item,) = get_args(kind)
        pairs = [write(rng, item, rate) for _ in range(rng.randint(0, 3))]
        value, written = [one for one, _ in pairs], [one for _, one in pairs]
        if len(written) == 1 and isinstance(written[0], dict) and errs():
            return value, written[0]
        if item in (str, STATE) and len(written) == 1 and isinstance(written[0], str) and errs():
            return value, written[0]
        return value, json.dumps(written) if errs() else written
    if kind is STATE:
        label = rng.choice(get_args(kind))
        return label, label.title().replace("_", " ") if errs() else label
    if get_args(kind):
        return write(rng, rng.choice(get_args(kind)), rate)
    if issubclass(kind, BaseModel):
        value, written = {}, {}
        for name, info in kind.model_fields.items():
            key = rng.choice([name.upper(), name.title().replace("_", "")]) if errs() else name
            value[name], written[key] = write(rng, info.annotation, rate)
            if not info.is_required() and errs():
                value[name], written[key] = info.default, None
        return value, rng.choice(
            [{"output": written}, {"properties": written}]
        ) if errs() else written
    if kind is str:
        text = rng.choice(["ab", "x y", "12", "0.5"])
        return text, json.loads(text) if text[0].isdigit() and errs() else text
    if kind is int:
        number = rng.randint(1000, 10**7)
        return number, f"{number:,}" if errs() else number
    value = rng.choice([0.5, -2.25] if kind is float else [True, False])
    return value, value


def chunked(rng, text):
    cuts = sorted(rng.sample(range(len(text)), rng.randint(0, len(text))))
    return [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]


@pytest.mark.parametrize("seed", range(40))
def test_a_value_comes_back_through_any_faults(seed):
    rng = random.Random(seed)
    schema = random_schema(rng)
    adapter = TypeAdapter(schema)
    for rate in [0, 0.1, 0.3, 0.8]:
        value, written = write(rng, schema, rate)
        text, expected = json.dumps(written), adapter.validate_python(value)
        heard = []
        assert pj.loads(text, schema=schema, on_repair=heard.append) == expected
        assert bool(heard) == (text != json.dumps(value))
        assert pj.loads(text, schema=adapter.json_schema()) == value
        stream = pj.stream(chunked(rng, text), schema=schema)
        seen = list(stream)
        assert seen[-1] == expected and stream.repairs == heard
        assert all(grows_into(old, new) for old, new in pairwise(seen))
        events = list(pj.stream(chunked(rng, text), schema=adapter.json_schema()).events())
        assert pj.Reset() not in events and events[-1] == pj.Done((), value)


def spoil(rng, value):
    """Something else, often made of the same parts."""
    if isinstance(value, (dict, list)) and value and rng.random() < 0.7:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = deepcopy(value)
        value[key] = spoil(rng, value[key])
        return value
    others = [[value], [value, value], {"a": value, "b": value}, {"a": value}, None, 1, "x", {}, []]
    if isinstance(value, dict):
        twins = {key.swapcase(): part for key, part in value.items()}
        others += [{"a": value, **value}, twins | value, value | twins, {"a": 1, **value}]
    return rng.choice([*others, json.dumps(value)])


@pytest.mark.parametrize("seed", range(40))
def test_every_view_ends_with_the_same_document(seed):
    rng = random.Random(seed)
    schema = random_schema(rng)
    plain = TypeAdapter(schema).json_schema()
    for _ in range(8):
        text = json.dumps(spoil(rng, write(rng, schema, 0.2)[1]))
        text = text if rng.random() < 0.8 else text[: rng.randint(1, len(text))]
        for given in (schema, plain):
            options = {"schema": given, "allow_truncated": True}
            stream = pj.stream(chunked(rng, text), **options)
            try:
                expected = pj.loads(text, **options)
            except (ValidationError, pj.ParseError) as error:
                with pytest.raises(type(error)) as raised:
                    list(stream)
                assert str(raised.value) == str(error)
                continue
            assert list(stream)[-1] == expected
            if given is plain:
                patched = None
                for patch in pj.stream(chunked(rng, text), **options).patches():
                    patched = jsonpatch.apply_patch(patched, patch)
                assert patched == expected


def test_any_number_reaches_a_string_field_as_it_was_written():
    rng = random.Random(1)

    def digits(most):
        return "".join(rng.choices("0019", k=rng.randint(1, most)))

    numbers = [
        rng.choice(["", "-"]) + digits(17) + rng.choice(["", "." + digits(6), "e" + digits(2)])
        for _ in range(1500)
    ]
    text = f"[{', '.join(numbers)}]"
    assert pj.stream(chunked(rng, text), schema=list[str]).collect() == numbers
