"""These fail when pydantic changes a private name that we use."""

import re
from importlib import import_module

from pydantic import BaseModel, TypeAdapter, create_model
from support import typed as m
from support.manual import ROOT

from partialjson.core import model_internals as internals


def test_the_modules_exist():
    assert import_module(internals.CONSTRAINTS_MODULE).max_length_validator
    for name in internals.RELAY_MODULES:
        assert import_module(f"pydantic.{'_internal' if name[0] == '_' else 'experimental'}.{name}")


def test_a_new_model_is_complete():
    assert set(BaseModel.__slots__) == {
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    }
    base = type("Base", (BaseModel,), {"__module__": __name__, "__setattr__": object.__setattr__})
    city = internals.new_model(m.City, {"name": "Oslo", "population": 0}, {"name"}, None, base)
    assert city.__getstate__() == m.City(name="Oslo").__getstate__()


def test_extra_fields_are_found():
    assert internals.extra_fields(create_model("Open", __config__={"extra": "allow"})(a=1)) == {
        "a": 1
    }
    assert internals.extra_fields(m.City(name="Oslo")) is None


def test_no_other_file_has_a_private_name():
    files = (ROOT / "partialjson").rglob("*.py")
    private = re.compile(r"__pydantic_|pydantic(_core)?\._")
    assert [f.stem for f in files if private.search(f.read_text("utf-8"))] == ["model_internals"]


def test_references_are_resolved_from_a_namespace():
    model = create_model("Holder", part=("Later", ...))
    assert not internals.is_defined(model)
    internals.resolve_references(model, {"Later": int})
    assert internals.is_defined(model) and TypeAdapter(model).validate_json('{"part": 1}').part == 1


def test_what_is_read_from_classes():
    assert internals.generic_parts(m.Page[int]) == (m.Page, (int,))
    assert internals.config_of(m.Strict)["strict"] and internals.config_of(m.Plan) == {}
    assert list(internals.dataclass_fields(m.Plan)) == ["trips"]
