import pickle
import sys

import pytest
from pydantic import ValidationError
from support.typed import final, snapshots

import partialjson as pj

NAME = {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}
SIZE = {"properties": {"size": {"type": "integer"}}}
NAMED = {"name": "a", "size": 1}


@pytest.mark.parametrize(
    ("schema", "text", "value"),
    [
        (NAME, '{"Name": "a", "other": 1.50}', {"name": "a", "other": 1.5}),
        (SIZE, '{"size": null}', {}),
        (SIZE, '{"size": "12"}', {"size": 12}),
        ({"type": "boolean"}, '"True"', True),
        ({"type": ["array", "null"], "items": {"const": "X"}}, '"x"', ["X"]),
        ({"type": "string", "pattern": "^0"}, "0.10", "0.10"),
        ({"allOf": [NAME, SIZE]}, '{"Name": "a", "Size": 1}', NAMED),
        ({"$defs": {"n": NAME}, "$ref": "#/$defs/n", **SIZE}, '{"Name": "a", "Size": 1}', NAMED),
        ({**NAME, "oneOf": [SIZE]}, '{"Name": "a", "Size": 1}', NAMED),
        ({**SIZE, "additionalProperties": True}, '{"Size": 1}', {"Size": 1}),
        ({**SIZE, "patternProperties": {"^S": {}}}, '{"Size": 1}', {"Size": 1}),
        (
            {"type": "object", "additionalProperties": NAME},
            '{"k": {"NAME": 1}}',
            {"k": {"name": "1"}},
        ),
        ({"prefixItems": [{"type": "string"}, SIZE]}, '[1, {"SIZE": 1}]', ["1", {"size": 1}]),
        ({"properties": {"next": {"$ref": "#"}}}, '{"Next": {"NEXT": {}}}', {"next": {"next": {}}}),
        (
            {"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"type": "string"}]},
            "[1, 2]",
            ["1", 2],
        ),
        ({}, '{"a": [1.0]}', {"a": [1.0]}),
        ({"type": "object", "properties": {}}, '{"a": 1}', {"a": 1}),
    ],
)
def test_keywords_guide_the_reading(schema, text, value):
    assert repr(final(text, schema)) == repr(value)


def test_snapshots_are_plain_and_aligned():
    assert snapshots('[{"Name": "ab"}]', NAME) == [{"name": ""}, {"name": "a"}, {"name": "ab"}]
    with pytest.raises(TypeError, match="plain"):
        pj.partial_model(NAME)


def test_a_failure_is_pydantics_error_with_each_fields_path():
    schema = {"title": "Box", "items": {"allOf": [NAME, SIZE], "required": ["a", "b"]}}
    with pytest.raises(ValidationError) as raised:
        pj.loads('[{"name": "", "size": "{%s}"}]' % ("x" * 500), schema=schema)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.title == "Box" and len(str(error)) < 1000
    assert {(one["type"], one["loc"]) for one in error.errors()} == {
        ("json_schema_type", (0, "size")),
        ("missing", (0, "a")),
        ("missing", (0, "b")),
    }


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "text"},
        {"properties": []},
        {"items": {"$ref": "#/$defs/gone"}},
        {"items": {"$ref": "other.json"}},
        {"$ref": "#"},
        {"name": str},
    ],
)
def test_a_bad_schema_raises_at_the_call(schema):
    for call in (pj.Parser, lambda **o: pj.stream([], **o), lambda **o: pj.loads("[]", **o)):
        with pytest.raises((ValueError, TypeError), match="schema") as raised:
            call(schema=schema)
        assert not isinstance(raised.value, ValidationError)


def test_a_schema_that_is_changed_later_is_read_anew():
    schema = {"items": {"type": "string"}}
    assert pj.loads("[1]", schema=schema) == ["1"]
    schema["items"]["type"] = "integer"
    assert pj.loads("[1]", schema=schema) == [1]


def test_deep_input_is_a_validation_error():
    with pytest.raises(ValidationError, match="recursion"):
        pj.loads("[" * 250 + "]" * 250, schema={"items": {"$ref": "#"}})


def test_the_error_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "partialjson.typed.validate.with_jsonschema", raising=False)
    monkeypatch.setitem(sys.modules, "jsonschema", None)
    with pytest.raises(ImportError, match="jsonschema extra"):
        pj.loads("1", schema={"title": "not seen before"})


def test_a_tools_definition_is_not_taken_for_a_schema_that_passes_anything():
    with pytest.raises(ValueError, match="checks nothing"):
        pj.loads("{}", schema={"name": "f", "inputSchema": {"required": ["size"]}})
    assert pj.loads("[1]", schema={}) == pj.loads("[1]", schema={"title": "Anything"}) == [1]
