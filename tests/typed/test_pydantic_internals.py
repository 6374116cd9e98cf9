"""These fail when pydantic changes a private name that we use."""

from importlib import import_module

from pydantic import BaseModel, TypeAdapter, create_model
from support import typed as m

from partialjson.typed import pydantic_internals as internals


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
    city = internals.new_model(m.City, {"name": "Oslo", "population": 0}, {"name"}, None)
    assert city.__getstate__() == m.City(name="Oslo").__getstate__()


def test_references_are_resolved_from_a_namespace():
    model = create_model("Holder", part=("Later", ...))
    assert not internals.is_defined(model)
    internals.resolve_references(model, {"Later": int})
    assert internals.is_defined(model) and TypeAdapter(model).validate_json('{"part": 1}').part == 1


def test_what_is_read_from_classes():
    assert internals.generic_parts(m.Page[int]) == (m.Page, (int,))
    assert internals.config_of(m.Strict)["strict"] and internals.config_of(m.Plan) == {}
    assert list(internals.dataclass_fields(m.Plan)) == ["trips"]
