# ruff: noqa: E501 (a row of a table is one line)
"""Each alignment and its near misses, under a type and under that type's JSON Schema."""

import json
from datetime import date
from enum import Enum
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    StrictStr,
    TypeAdapter,
    ValidationError,
    WrapValidator,
    create_model,
    model_validator,
)
from support import typed as m
from support.typed import final

import partialjson as pj


def model(**fields):
    fields = {name: one if type(one) is tuple else (one, ...) for name, one in fields.items()}
    return create_model("Model", **fields)


Person = model(first_name=str, age=(int, 30))
Optional = model(note=(str | None, None), count=(int, 0))
Words = model(words=list[str])
People = model(people=list[Person])
Grade = Literal["A", "A-", "IN_REVIEW", "1-2", "12"]
Named = model(name=str)
Tool = model(name=(str, ""), age=(int, 0))
Post = model(title=str, body=str)
ANN = {"first_name": "Ann", "age": 30}
BO = {"first_name": "Bo", "age": 30}
KEY, LABEL, NUMBER = "key_spelling", "label_spelling", "number_spelling"
ENVELOPE, SINGLE, NULL, ENCODED = "envelope", "single_item", "null_for_default", "encoded_json"

# fmt: off
READ = [
    (Person, '{"FirstName": "Ann"}', ANN, [(KEY, ("first_name",))]),
    (Person, '{"first name": "Ann", "AGE": 30}', ANN, [(KEY, ("first_name",)), (KEY, ("age",))]),
    (Person, '{"First_Name": "x", "first_name": "Ann"}', ANN, []),
    (Person, '{"first_name": "Ann", "First_Name": "x"}', ANN, []),
    (Person, '{"friend": {"first_name": "x"}, "first_name": "Ann"}', ANN, []),
    (Named, '{"name": "Ann", "friend": {"name": "Bo"}}', {"name": "Ann"}, []),
    (Tool, '{"name": "Ann", "pet": {"name": "Rex", "age": null}, "input": "{x"}', {"name": "Ann", "age": 0}, []),
    (model(a=int, b=(Named | None, None)), '{"a": 1, "name": "x"}', {"a": 1, "b": None}, []),
    (model(a=Optional), '{"a": {}}', {"a": {"note": None, "count": 0}}, []),
    (list[str], '{"found": ["a"], "errors": [], "next": ""}', ["a"], [(ENVELOPE, ())]),
    (People, r'{"people": "[{\"first_name\": \"Ann\"}]\n</invoke>"}', {"people": [ANN]}, None),
    (model(straße=int), '{"STRASSE": 1}', {"straße": 1}, [(KEY, ("straße",))]),
    (list[Grade], '["in review", " a- ", "A"]', ["IN_REVIEW", "A-", "A"], [(LABEL, (0,)), (LABEL, (1,))]),
    (list[Grade], "[12]", ["12"], [(NUMBER, (0,))]),
    (list[Literal[1, 2]], '["2"]', [2], [(NUMBER, (0,))]),
    (list[Grade | int], '["a", 12]', ["A", 12], [(LABEL, (0,))]),
    (list[Grade | str], '["a"]', ["a"], []),
    (Grade, "**In review**.", "IN_REVIEW", [(LABEL, ())]),
    (Grade, "<think>A or A-?</think>\n`A-`\n", "A-", [(LABEL, ())]),
    (Grade, "A, I think</think>A-", "A-", [(LABEL, ())]),
    (Grade, '```json\n"a".\n```', "A", [(LABEL, ())]),
    (bool, "**False**.", False, [(LABEL, ())]),
    (int, "12,400", 12400, [(NUMBER, ())]),
    (model(title=(str, ""), age=(int, 0)), '{"title": "Model", "properties": {"title": "Dr", "age": 3}}',
     {"title": "Dr", "age": 3}, [(ENVELOPE, ())]),
    (list[int | str], "[007]", ["007"], None),
    (list[str], "[+4712, 1_000, 0x1F]", ["+4712", "1_000", "0x1F"], None),
    (Grade | None, "null", None, []),
    (Literal["None", "Some"], "None", "None", [(LABEL, ())]),
    (Person, '{"Person": {"first_name": "Ann"}, "error": null}', ANN, [(ENVELOPE, ())]),
    (Person, '{"a": {"b": [{"first_name": "Ann"}]}}', ANN, [(ENVELOPE, ())] * 3),
    (Person, r'{"arguments": "{\"first_name\": \"Ann\"}"}', ANN, [(ENVELOPE, ()), (ENCODED, ())]),
    (Person, '{"title": "P", "properties": {"first_name": "Ann"}, "required": ["a"]}', ANN, [(ENVELOPE, ())]),
    (Post, '{"title": "Post", "type": "object", "properties": {"title": "a", "body": "b"}}',
     {"title": "a", "body": "b"}, [(ENVELOPE, ())]),
    (People, '{"people": [{"person": {"first_name": "Ann"}}]}', {"people": [ANN]}, [(ENVELOPE, ("people", 0))]),
    (People, '[{"first_name": "Ann"}]', {"people": [ANN]}, [(ENVELOPE, ())]),
    (People, '[{"people": [{"first_name": "Ann"}]}]', {"people": [ANN]}, [(ENVELOPE, ())]),
    (Words, "[]", {"words": []}, [(ENVELOPE, ())]),
    (dict[str, int], '[{"a": 1}]', {"a": 1}, [(ENVELOPE, ())]),
    (list[Person], '{"results": [{"first_name": "Ann"}]}', [ANN], [(ENVELOPE, ())]),
    (list[Person], '{"FirstName": "Ann"}', [ANN], [(SINGLE, ()), (KEY, (0, "first_name"))]),
    (list[Person], '{"first_name": "Ann"}\n{"first_name": "Bo"}', [ANN, BO], [(SINGLE, ())]),
    (list[Person], 'Both: {"first_name": "Ann"}{"first_name": "Ann"}', [ANN, ANN], [(SINGLE, ())]),
    (list[dict[str, int]], '{"a": 1}, {"b": 2}', [{"a": 1}, {"b": 2}], [(SINGLE, ())]),
    (Words, '{"words": "salt and pepper"}', {"words": ["salt and pepper"]}, [(SINGLE, ("words",))]),
    (Words, '{"words": "see [1]"}', {"words": ["see [1]"]}, [(SINGLE, ("words",))]),
    (model(a=list[Grade] | None), '{"a": "a"}', {"a": ["A"]}, [(SINGLE, ("a",)), (LABEL, ("a", 0))]),
    (model(a=list[str] | str), '{"a": "x"}', {"a": "x"}, []),
    (Person, '{"first_name": "Ann", "age": null}', ANN, [(NULL, ("age",))]),
    (Person, '{"first_name": "Ann", "age": 5, "age": null}', ANN, [(NULL, ("age",))]),
    (Optional, '{"note": null}', {"note": None, "count": 0}, []),
    (list[str], "[1.10, 1e3, -0, 7, 0.5]", ["1.10", "1e3", "-0", "7", "0.5"], [(NUMBER, (i,)) for i in range(5)]),
    (list[int], '["-1,234,567"]', [-1234567], [(NUMBER, (0,))]),
    (list[float], '["1,234.5", "1,234,567"]', [1234.5, 1234567], [(NUMBER, (0,)), (NUMBER, (1,))]),
    (list[int | str], '["1,234", 5]', ["1,234", 5], []),
    (Words, """{"words": "['a',]"}""", {"words": ["a"]}, None),
    (People, r'{"people": "Here: {\"first_name\": \"Ann\"}"}', {"people": [ANN]}, None),
    (Person | Words, '{"Words": ["a"]}', {"words": ["a"]}, [(KEY, ("words",))]),
    (Person | Words, '{"out": {"words": ["a"]}}', {"words": ["a"]}, [(ENVELOPE, ())]),
    (Optional | Words, '{"Words": ["a"]}', {"words": ["a"]}, [(KEY, ("words",))]),
    (Person | list[Person], '{"FirstName": "Ann"}', ANN, [(KEY, ("first_name",))]),
    (m.Pet, '{"Kind": "CATTLE", "name": "Bo", "head": "1,200"}', {"kind": "cattle", "name": "Bo", "head": 1200},
     [(KEY, ("kind",)), (LABEL, ("kind",)), (NUMBER, ("head",))]),
    (m.Tree, '{"Label": "a", "children": {"label": 1}}', {"label": "a", "children": [{"label": "1", "children": []}]},
     [(KEY, ("label",)), (SINGLE, ("children",)), (NUMBER, ("children", 0, "label"))]),
]
REFUSED = [
    (Optional, '{"count": 1, "Note": "a", "NOTE": "b"}'),
    (model(user_id=(int, 0), userId=(int, 0), a=int), '{"a": 1, "USERID": 2}'),
    (Person, '{"name": "Ann"}'),
    (Optional, '{"message": "I cannot tell"}'),
    (Optional, '{"Count": "many"}'),
    *[(list[Grade], f'["{text}"]') for text in ["A+", "-A", "review", "A or A-", ""]],
    *[(Grade, text) for text in ["It is A", "A...", "A\nA-", "A?", "<think>A", "~~A~~", ""]],
    (Literal["ab", "AB"], "Ab"),
    (Optional, '{"ok": false, "data": {"count": 1}}'),
    (Optional, '{"error": {"note": "rate limited"}}'),
    (Optional, '{"data": {}}'),
    (Optional, '[{"count": 1}, {"count": 2}]'),
    (Optional, "[]"),
    (model(title=(str, ""), age=(int, 0)), '{"title": "Dr", "properties": {"age": 3}}'),
    (list[Person], '{"first_name": "Ann"},\n'),
    (list[int | float], '["1,234"]'),
    (float, "1,234"),
    (bool, "not true"),
    (Optional, '[{"message": "no"}]'),
    (model(a=dict), '{"type": "object", "properties": {"a": {"type": "object"}}}'),
    (Words, '{"rejected": ["a"]}'),
    (model(a=int), '{"a": {"value": 1}}'),
    (model(a=str), '{"a": ["x"]}'),
    (list[str], '{"errors": ["not found"]}'),
    (list[dict], '{"items": [{"a": 1}]}'),
    (list[Optional], "{}"),
    (list[Optional], '{"message": "none found"}'),
    (list[list[str]], '["a", "b"]'),
    (list[Person], '{"first_name": "Ann"}\nThere is {"first_name": "Bo"} too.'),
    (list[Person], '{"first_name": "Ann"}, {"first_name": "B'),
    (list[Person], '{"first_name": "Ann"}, {"age": 1}'),
    *[(Words, json.dumps({"words": text}))
      for text in ["a; b", "a\nb", "茶、粥", "a | b", "a / b", "- a", "", "N/A", "None.", "[1] Smith", "[a]", '["a"']],
    (tuple[str, str], '"a"'),
    (model(a=list[int]), '{"a": "see [1]"}'),
    (list[str], "[true]"),
    (list[str], "[null]"),
    (list[str], "[NaN]"),
    *[(list[int], f"[{text}]") for text in ['"1,23"', '"0,123"', '"1,234.5"', '"12 kg"', '"twelve"', "0750", "2.5"]],
    (list[float], '["1,234"]'),
    (list[Any], "[0750]"),
    (model(a=list[str]) | model(b=list[str]), '["x"]'),
    # Data would be dropped.
    (model(a=Optional | None), '{"a": {"total": 1}}'),
    (dict[str, Optional], '{"a": {"total": 1}}'),
    (model(a=Optional | Person), '{"a": {"age": 1}}'),
    (model(a=Optional), r'{"a": "{\"total\": 1}"}'),
    *[(schema, text) for schema in (Tool, Named) for text in [
        '{"name": "Tool", "arguments": {"name": "Ann"}}',
        r'{"name": "Tool", "arguments": "{\"name\": \"Ann\"}"}',
        '{"type": "tool_use", "id": "1", "name": "Tool", "input": {"name": "Ann"}}',
    ]],
    (Tool, '{"name": "Ann", "details": [{"Age": 3}]}'),
    (model(title=str), json.dumps(model(title=str).model_json_schema())),
    (model(a=int, owner=(Person | None, None)), '{"a": 1, "first_name": "Ann"}'),
    (model(a=int, people=(list[Person], [])), '{"a": 1, "first_name": "Ann"}'),
    (model(a=int, owner=(Person | None, None)), '{"a": 1, "by": {"first_name": "Ann"}}'),
    (model(name=str, arguments=(dict, {})), '{"name": "f", "parameters": {"x": 1}}'),
    (list[Named], '{"name": "Team", "members": [{"name": "Ann"}, {"name": "Bo"}]}'),
    (People, json.dumps({"people": '[{"first_name": "Ann"}]</parameter><parameter name="more">b'})),
    (People, json.dumps({"people": '```json\n{"first_name": "Ann"}\n```\nand {"first_name": "Bo"} too'})),
    # It would say something else.
    (list[str], '{"found": [], "missing": ["a"]}'),
    (Person, '{"before": {"first_name": "Ann"}, "after": {}}'),
    (Optional, '{"not": {"count": 1}}'),
    (dict[str, str], '[{"key": "a", "value": "b"}]'),
    (model(risk=(Literal["none", "low"], "low")), '{"risk": None}'),
    *[(Words, json.dumps({"words": text})) for text in ["<i>a</i><i>b</i>", '"a" "b"', "Not specified."]],
]
# fmt: on


def dumped(schema, value):
    return TypeAdapter(schema).dump_python(value, mode="json")


@pytest.mark.parametrize(("schema", "text", "value", "repairs"), READ, ids=[row[1] for row in READ])
def test_what_has_one_reading(schema, text, value, repairs):
    assert dumped(schema, final(text, schema)) == value
    plain = final(text, TypeAdapter(schema).json_schema())
    assert dumped(schema, TypeAdapter(schema).validate_python(plain)) == value
    heard = []
    pj.loads(text, schema=schema, on_repair=heard.append)
    assert repairs is None or [(repair.kind, repair.path) for repair in heard] == repairs
    try:
        unaligned = pj.loads(text, schema=schema, repair=False)
    except (ValidationError, pj.ParseError):
        assert heard
    else:
        assert unaligned == TypeAdapter(schema).validate_json(text)


@pytest.mark.parametrize(("schema", "text"), REFUSED, ids=[row[1] for row in REFUSED])
def test_what_has_none_or_several(schema, text):
    for given in (schema, TypeAdapter(schema).json_schema()):
        with pytest.raises((ValidationError, pj.ParseError)):
            final(text, given)


def test_an_object_with_no_field_names_the_fields():
    with pytest.raises(ValidationError, match="the fields are note, count"):
        final('{"total": 1}', Optional)
    assert final('{"total": 1}', Optional, repair=False) == Optional()
    with pytest.raises(ValidationError) as raised:
        final('{"a": [{}, {"total": 1}]}', model(a=list[Optional]))
    assert [(one["type"], one["loc"]) for one in raised.value.errors()] == [("no_field", ("a", 1))]


def test_a_union_never_gives_defaults_in_place_of_data():
    with pytest.raises(ValidationError, match="No key is a field"):
        final('{"total": 1}', Optional | dict[str, int])
    assert final('{"total": 1}', dict[str, int] | Optional) == {"total": 1}
    assert final('{"count": 1}', Optional | dict[str, int]) == Optional(count=1)


def test_a_fields_name_is_not_dropped_for_want_of_its_alias():
    with pytest.raises(ValidationError, match="'sender' is no field"):
        final('{"sender": "a", "n": 1}', model(n=int, sender=(str, Field("", alias="from"))))


@pytest.mark.parametrize(
    ("schema", "valid", "invalid"),
    [
        (Person, '{"first_name": "Ann"}', '{"First_Name": "Bo", "age": "old"}'),
        (list[Person], '[{"first_name": "Ann"}]', '[{"age": 3}]'),
        (list[int], "[1, 2]", "[1, 2.5]"),
    ],
)
def test_a_draft_does_not_win_because_the_answer_is_invalid(schema, valid, invalid):
    for text in [f"{valid}\nCorrection:\n{invalid}", f"Example: {valid}\nAnswer: {invalid}"]:
        with pytest.raises((pj.AmbiguousError, ValidationError)):
            final(text, schema)
        with pytest.raises(ValidationError):
            final(text, schema, choose="last")
    other = invalid.replace("3", "4").replace("2", "4").replace("Bo", "Cy")
    for text in [f"{invalid}\n\n{other}\n\n{valid}", f'{valid}\nOr:\n[{{"unrelated": 1}}]']:
        assert final(text, schema) == final(valid, schema)


def test_strict_fields_are_left_alone():
    class Strict(BaseModel):
        model_config = ConfigDict(strict=True)
        size: int
        unit: Literal["KG"] = "KG"

    for text in ['{"Size": 1}', '{"size": "1,000"}', '{"size": 1, "unit": "kg"}',
                 '{"size": 1, "Unit": "KG"}', '{"size": 1, "unit": null}', '[{"size": 1}]']:  # fmt: skip
        with pytest.raises(ValidationError):
            final(text, Strict)
    for schema, text in [(StrictStr, "[1]"), (StrictInt, '["1,000"]')]:
        with pytest.raises(ValidationError):
            final(text, list[schema])


def test_extra_keys_are_left_alone():
    class Open(BaseModel):
        model_config = ConfigDict(extra="allow")
        name: str = ""

    for text in ['{"Name": "a"}', '{"data": {"name": "a"}}', '{"name": "a"}']:
        value = final(text, Open)
        assert value == Open.model_validate_json(text) and value.model_extra is not None


def test_a_validator_that_reads_first_gets_what_was_written():
    seen = []

    def look(value):
        seen.append(value)
        return {"first_name": "Ann"}

    class Own(Person):
        before = model_validator(mode="before")(staticmethod(look))

    wrapped = Annotated[Person, WrapValidator(lambda value, handler: look(value))]
    for schema in [Annotated[Person, BeforeValidator(look)], wrapped, Own, Own | Words]:
        for written in [{"FirstName": 1.5}, None, [{"a": 1}]]:
            final(json.dumps({"A": written}), model(a=(schema, None)))
            assert seen.pop() == written


def test_what_pydantic_reads_by_itself_is_no_repair():
    class Lenient(Enum):
        A = "a"

        @classmethod
        def _missing_(cls, value):
            return cls.A

    number = Annotated[str, Field(coerce_numbers_to_str=True)]
    schema = tuple[Lenient, number, int, m.Level, bool, date]
    text = '["A", 1.50, "7", "12", "yes", "2024-05-17",]'
    stream = pj.stream([text], schema=schema)
    assert stream.collect() == TypeAdapter(schema).validate_json(text.replace(",]", "]"))
    assert [repair.kind for repair in stream.repairs] == ["trailing_comma"]


def test_the_keys_of_a_mapping_are_labels_too():
    assert final('{"Red": 1}', dict[m.Colour, int]) == {m.Colour.RED: 1}
    for text in ['{"Red": 1, "red": 2}', '{"Red": 1, "RED": 2}']:
        with pytest.raises(ValidationError):
            final(text, dict[m.Colour, int])


def test_aliases_and_other_kinds_of_class():
    assert final('{"first_name": 7, "HomeTown": [{"Name": "a"}]}', m.Camel).first_name == "7"
    assert final('{"To": {"name": "a"}, "stops": "b", "days": null}', m.Trip).stops == ["b"]
    assert final('{"Title": "", "city": {"name": ""}, "notes": null}', m.Row).keys() == {
        "title",
        "city",
    }
    assert final('"a"', m.Names).root == ["a"]
    assert final('{"a": "x"}', model(a=set[str])).a == {"x"}


def test_a_cut_off_label_or_item_is_not_taken():
    with pytest.raises(pj.TruncatedError):
        pj.loads("A", schema=Grade, finish_reason="length")
    with pytest.raises(pj.TruncatedError):
        pj.loads('{"first_name": "Ann"}', schema=list[Person], finish_reason="length")
    schema = model(a=int, words=(list[str], []))
    assert final('{"out": {"A": 1, "words": "x', schema, allow_truncated=True).words == []
    people = final('{"first_name": "Ann"}, {"FirstName": "B', list[Person], allow_truncated=True)
    assert [person.first_name for person in people] == ["Ann", "B"]


def test_nested_unions_are_not_tried_in_every_combination():
    class Left(BaseModel):
        left: int = 0
        next: "Left | Right | None"

    class Right(BaseModel):
        right: int = 0
        next: "Left | Right | None"

    Left.model_rebuild()
    schema = Left.model_json_schema()
    value = pj.loads('{"Next": ' * 40 + "null" + "}" * 40, schema=schema)
    assert json.dumps(value).count('"next"') == 40
