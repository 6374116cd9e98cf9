from pathlib import Path

import pytest

PROGRAM = """
from collections.abc import AsyncIterator
from typing import Any

from pydantic import BaseModel, ValidationError
from typing_extensions import assert_type

import partialjson as pj


class City(BaseModel):
    name: str


assert_type(pj.loads("", schema=City), City)
assert_type(pj.loads("", schema=list[City], repair=False), list[City])
assert_type(pj.loads(""), Any)
assert_type(pj.Parser(print, schema=City).close(), City)
assert_type(pj.Parser().close(), Any)
assert_type(pj.stream([""], schema=City).collect(), City)
assert_type(next(pj.stream([""], schema=City).documents()), City)
assert_type(next(pj.stream([""]).items("[*]", schema=City)), City)
errors: list[ValidationError] = []
repairs: list[pj.Repair] = []
cities = pj.stream([""], context={"a": 1}).items("[*]", schema=City, on_invalid=errors.append)
assert_type(next(cities), City)
assert_type(pj.loads("", schema=City, finish_reason="stop", on_repair=repairs.append), City)
assert_type(pj.loads("", schema={"type": "object"}), Any)
either: City | None = pj.loads("", schema=City | None)
print(pj.partial_model(City)(name="").name)


async def read(chunks: AsyncIterator[str]) -> None:
    assert_type(await pj.astream(chunks, schema=City).collect(), City)
    async for city in pj.astream(chunks).items("[*]", schema=City):
        assert_type(city, City)
"""


def test_a_users_program_passes_strict_mypy(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(Path(__file__).parents[2]))
    report, _, status = mypy.run(["--strict", "--follow-imports=silent", "-c", PROGRAM])
    assert status == 0, report
