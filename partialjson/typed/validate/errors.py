"""Makes pydantic's `ValidationError`. Not compiled: it is not hot."""

from __future__ import annotations

from typing import Any

from pydantic_core import PydanticCustomError, PydanticKnownError, ValidationError

from partialjson.core.values import Path


class SpellingNeeded(Exception):
    """A number's text matters, and the quick parser has not kept it."""


def problem(kind: str, message: str, path: Path, value: object, context: Any = None) -> Any:
    """One entry of an error. It keeps its link to pydantic's manual if it is one of pydantic's."""
    try:
        PydanticKnownError(kind, context)  # type: ignore[arg-type]
    except (KeyError, TypeError):
        return {"type": PydanticCustomError(kind, message, context), "loc": path, "input": value}
    return {"type": kind, "loc": path, "input": value, "ctx": context or {}}


def invalid(title: str, problems: list[Any], hides_input: bool = False) -> ValidationError:
    return ValidationError.from_exception_data(title, problems, "json", hides_input)


def under(path: Path, error: ValidationError) -> ValidationError:
    """The error of a value, as that of the document that has the value at `path`."""
    problems = [
        problem(one["type"], one["msg"], path + one["loc"], one["input"], one.get("ctx"))
        for one in error.errors()
    ]
    return invalid(error.title, problems, "input_value=" not in str(error))


def too_deep() -> ValidationError:
    """As pydantic has it, for JSON that is nested past its limit."""
    context = {"error": "recursion limit exceeded"}
    return invalid("the schema", [problem("json_invalid", "", (), "...", context)])
