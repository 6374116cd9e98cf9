"""Validates the values of one reply, each once."""

from __future__ import annotations

from typing import Any, Final, final

from pydantic_core import ValidationError

from partialjson.core.builder import Builder
from partialjson.core.errors import TruncatedError
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.values import Path, plain_copy, same_value, value_at
from partialjson.typed.schema.places import takes_any_text
from partialjson.typed.schema.schema import schema_of
from partialjson.typed.validate.fit import PLAIN, Fitter, survey, validate_plain

ENCODED_JSON: Final = "encoded_json"


@final
class Verdict:
    def __init__(self, data: object) -> None:
        self.data = data
        self.value: Any = None
        self.error: ValidationError | None = None
        self.unwrapped: list[tuple[Path, str]] = []

    def result(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.value


@final
class Judge:
    def __init__(self, schema: object, settings: Settings) -> None:
        self.schema = schema_of(schema)
        self._settings = settings
        self._on_candidates: list[Verdict] = []

    def judge(self, data: object) -> Verdict:
        verdict = Verdict(data)
        validator = self.schema.validator
        try:
            if survey(data) == PLAIN:
                verdict.value = validate_plain(validator, data)
            else:
                fitter = Fitter(self._settings)
                verdict.unwrapped = fitter.unwrapped
                verdict.value = fitter.validate(validator, self.schema.root, data)
        except ValidationError as error:
            verdict.error = error
        return verdict

    def accepts(self, data: object) -> bool:
        """Breaks a tie between candidates."""
        verdict = self.judge(data)
        self._on_candidates.append(verdict)
        return verdict.error is None

    def judge_shown(self, reader: Reader) -> Verdict:
        builder = reader.shown()
        return self.judge_document(builder.peek(), reader, builder)

    def judge_document(self, data: object, reader: Reader, builder: Builder) -> Verdict:
        """`builder` has that document, or a later one."""
        if reader.closed and builder.in_string and same_value(data, builder.peek()):
            data = self._without_doubtful_text(data, builder.path(True), reader)
        earlier = self._on_candidates
        self._on_candidates = []  # no value is handed out twice
        for verdict in earlier:
            if same_value(data, verdict.data):
                return verdict
        return self.judge(data)

    def _without_doubtful_text(self, data: object, path: Path, reader: Reader) -> object:
        """A string that was cut off is no literal, date or number: "12" may have been "1250"."""
        if takes_any_text(self.schema.root, data, path):
            return data
        if not path:
            raise reader.error(TruncatedError, "The input ends before any of it is certain")
        data = plain_copy(data)
        del value_at(data, path[:-1])[path[-1]]
        return data
