"""Aligns and validates the values of one reply, each once."""

from __future__ import annotations

from typing import Any, Final, final

from pydantic_core import ValidationError

from partialjson._display import spell_path
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.core.repairs import Repair
from partialjson.core.values import MISSING, Path, same_value
from partialjson.typed.align.aligner import Aligner, is_alike
from partialjson.typed.align.alignment import Alignment
from partialjson.typed.align.envelopes import has_field
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node
from partialjson.typed.schema.schema import Schema
from partialjson.typed.validate.errors import SpellingNeeded, invalid, problem, too_deep, under


@final
class Validation:
    """A value as it was `written`, its `alignment`, and its final value or error."""

    def __init__(self, written: object, alignment: Alignment) -> None:
        self.written: Final = written
        self.alignment: Final = alignment
        self.value: Any = None
        self.error: ValidationError | ParseError | None = None

    def result(self, path: Path = ()) -> Any:
        """`path` is where the value is in its document."""
        error = self.error
        if error is None:
            return self.value
        if isinstance(error, ParseError):
            error.path = path + error.path
        raise under(path, error) if path and isinstance(error, ValidationError) else error


@final
class Validator:
    def __init__(self, schema: Schema, settings: Settings) -> None:
        self.schema: Final = schema
        self.aligner: Final = Aligner(settings, schema.has_decimals)
        self.aligner.numbers.knows_spelling = settings.read_valid is None
        self.can_reread = settings.read_valid is not None  # the caller has the text
        self._context: Final = settings.context
        self._of_candidates: list[Validation] = []
        settings.keeps_spelling = settings.keeps_spelling or settings.repair or schema.has_decimals

    def accepts(self, document: object, follows_another: bool) -> bool:
        """Breaks a tie between candidates. A later try is never ruled out in favour of a draft."""
        validation = self._validate(document)
        self._of_candidates.append(validation)
        return validation.error is None or (
            follows_another and _is_attempt(self.schema.root, validation.alignment.value)
        )

    def validate(self, written: object) -> Validation:
        earlier = self._of_candidates
        if len(earlier) > 0:
            self._of_candidates = []  # no value is handed out twice
            for validation in earlier:
                if same_value(written, validation.written):
                    return validation
        return self._validate(written)

    def _validate(self, written: object) -> Validation:
        alignment = self.aligner.align(self.schema.root, written)
        if alignment.lacks_spelling and self.can_reread:
            raise SpellingNeeded
        validation = Validation(written, alignment)
        validation.error = self._objection(alignment)
        if validation.error is None:
            try:
                value = alignment.value
                validation.value = self.schema.validate(value, self._context, alignment.is_json)
            except ValidationError as error:
                validation.error = error
        return validation

    def _objection(self, alignment: Alignment) -> ValidationError | ParseError | None:
        value, doubt = alignment.value, alignment.doubt
        if alignment.is_too_deep:
            return too_deep()
        if value is MISSING:
            return TruncatedError("The input ends before any of it is certain")
        if doubt is not None and alignment.has_leading_zero():
            where = spell_path(doubt.path)
            message = f"The number at {where} has a leading zero, so it may be a code or octal"
            return AmbiguousError(message, path=doubt.path)
        if doubt is not None:
            found = problem("ambiguous", doubt.message, doubt.path, doubt.value)
            return invalid(self.schema.title, [found])
        # Where a field is required, its own error says more.
        stray = alignment.stray
        if stray is not None and self.schema.root.fits(value):
            found = problem("no_field", stray.message(), stray.path, stray.members)
            return invalid(self.schema.title, [found])
        return None


def _is_attempt(root: Node, value: object) -> bool:
    """Whether the value has the schema's outline: some of its fields, or items of its kind."""
    nodes = root.alternatives
    if isinstance(value, list) and len(value) > 0:
        value = value[0]
        items = [node.item(0) for node in nodes if node.kind == kinds.ARRAY]
        nodes = [one for item in items if item is not None for one in item.alternatives]
    return any(
        [
            is_alike(node, value)
            and (node.kind != kinds.FIELDS or (isinstance(value, dict) and has_field(node, value)))
            for node in nodes
        ]
    )


def validate_parsed(schema: Schema, value: object, settings: Settings, at: Path) -> Any:
    """For a value from another parser, which has not kept the text of its numbers."""
    validator = Validator(schema, settings)
    validator.aligner.numbers.knows_spelling = False
    validation = validator.validate(value)
    if settings.on_repair is not None:
        for kind, path in validation.alignment.repairs:
            settings.on_repair(Repair(kind, 0, at + path))
    return validation.result(at)
