"""The two parsers that read a reply's text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from langchain_core import output_parsers as stock
from langchain_core.messages import BaseMessage
from langchain_core.utils.pydantic import is_basemodel_subclass
from pydantic import SkipValidation, TypeAdapter

from partialjson.core.values import MISSING
from partialjson.langchain._base import StreamingParser
from partialjson.langchain._document import FinalValue, Patches, Snapshots, loaded
from partialjson.langchain._pump import AsRootPatch, Pump

T = TypeVar("T")


class JsonOutputParser(StreamingParser, stock.JsonOutputParser):
    """Streams growing snapshots of the reply's JSON, and ends as `invoke` does.

    As in LangChain, `pydantic_object` only shapes the format instructions.
    """

    def _final_value(self, reply: str | BaseMessage) -> Any:
        value = loaded(reply, self._options())
        return super()._final_value(reply) if value is MISSING else value

    def _final_pump(self) -> Pump:
        return FinalValue(self._options())

    def _snapshot_pump(self) -> Pump:
        return Snapshots(self._options())

    def _patch_pump(self, append: bool) -> Pump:
        return Patches(self._options(), append)


class PydanticOutputParser(JsonOutputParser, stock.PydanticOutputParser, Generic[T]):  # type: ignore[type-arg]
    """Streams partial models, and ends with the real one."""

    pydantic_object: Annotated[type[T], SkipValidation()]
    """Any type that pydantic validates."""
    partial: bool = True
    """With False, a stream gives only the final model."""

    if TYPE_CHECKING:

        def invoke(self, input: Any, config: Any = None, **kwargs: Any) -> T: ...
        async def ainvoke(self, input: Any, config: Any = None, **kwargs: Any) -> T: ...
        def parse(self, text: str) -> T: ...

    @classmethod
    def _get_schema(cls, pydantic_object: Any) -> dict[str, Any]:
        if isinstance(pydantic_object, type) and is_basemodel_subclass(pydantic_object):
            return super()._get_schema(pydantic_object)
        return TypeAdapter(pydantic_object).json_schema()

    def _options(self) -> dict[str, Any]:
        return {**super()._options(), "schema": self.pydantic_object}

    def _snapshot_pump(self) -> Pump:
        return super()._snapshot_pump() if self.partial else self._final_pump()

    def _patch_pump(self, append: bool) -> Pump:
        return super()._patch_pump(append) if self.partial else AsRootPatch(self._final_pump())
