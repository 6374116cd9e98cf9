"""The two parsers that read a reply's text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from langchain_core import output_parsers as stock
from pydantic import SkipValidation, TypeAdapter

from partialjson.langchain._base import StreamingParser
from partialjson.langchain._document import FinalValue, Patches, PlainSnapshots, TypedSnapshots
from partialjson.langchain._pump import AsRootPatch, Pump
from partialjson.langchain._schemas import Schema

T = TypeVar("T")


class JsonOutputParser(StreamingParser, stock.JsonOutputParser):
    """Streams growing snapshots of the reply's JSON, and ends as `invoke` does.

    As in LangChain, `pydantic_object` only shapes the format instructions.
    """

    def _final_pump(self) -> Pump:
        return FinalValue(self._options(), None)

    def _snapshot_pump(self) -> Pump:
        return PlainSnapshots(self._options())

    def _patch_pump(self, append: bool) -> Pump:
        return Patches(self._options(), None, append)


class PydanticOutputParser(JsonOutputParser, stock.PydanticOutputParser, Generic[T]):  # type: ignore[type-arg]
    """Streams partial models, and ends with the real one."""

    pydantic_object: Annotated[type[T], SkipValidation()]  # type: ignore[assignment]
    """Any type that pydantic validates."""
    partial: bool = True
    """With False, a stream gives only the final model."""

    if TYPE_CHECKING:

        def invoke(self, input: Any, config: Any = None, **kwargs: Any) -> T: ...
        async def ainvoke(self, input: Any, config: Any = None, **kwargs: Any) -> T: ...
        def parse(self, text: str) -> T: ...

    @staticmethod
    def _get_schema(pydantic_object: Any) -> dict[str, Any]:
        if Schema(pydantic_object).is_v1 or hasattr(pydantic_object, "model_json_schema"):
            return stock.PydanticOutputParser._get_schema(pydantic_object)
        return TypeAdapter(pydantic_object).json_schema()

    def _final_pump(self) -> Pump:
        return FinalValue(self._options(), Schema(self.pydantic_object))

    def _snapshot_pump(self) -> Pump:
        schema = Schema(self.pydantic_object)
        if schema.is_v1 or not self.partial:
            return self._final_pump()
        return TypedSnapshots(self._options(), schema)

    def _patch_pump(self, append: bool) -> Pump:
        if not self.partial:
            return AsRootPatch(self._final_pump())
        return Patches(self._options(), Schema(self.pydantic_object), append)
