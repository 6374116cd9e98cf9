"""The two parsers that read a reply's text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from langchain_core import output_parsers as stock
from langchain_core.messages import BaseMessage
from langchain_core.utils.pydantic import is_basemodel_subclass
from pydantic import SkipValidation, TypeAdapter, model_validator

from partialjson import _views
from partialjson._loads import loads
from partialjson._pipeline import Pipeline
from partialjson.langchain.parsers.base import StreamingParser
from partialjson.langchain.parsers.document import DocumentPatches, DocumentSnapshots, FinalDocument
from partialjson.langchain.runtime.errors import BAD_REPLY, translate
from partialjson.langchain.runtime.snapshots import RunSnapshots
from partialjson.langchain.runtime.stage import Stage
from partialjson.views.raw_reply import RawReply

T = TypeVar("T")


class JsonOutputParser(StreamingParser, stock.JsonOutputParser):
    """Streams growing snapshots of the reply's JSON, and ends as `invoke` does.

    As in LangChain, `pydantic_object` only shapes the format instructions.
    """

    def _final_value(self, reply: str | BaseMessage) -> Any:
        """By `loads`, which is far quicker on a whole text, unless that may be unfinished."""
        pipeline = Pipeline(RawReply())
        pipeline.push(reply)
        pipeline.finish()
        has_calls = hasattr(reply, "tool_calls") and reply.tool_calls  # an error then says so
        if self.allow_truncated or pipeline.failure is not None or has_calls:
            return super()._final_value(reply)
        text, reason = "".join(pipeline.drain()), pipeline.ending().reason
        try:
            return loads(text, finish_reason=reason, **self._options())
        except BAD_REPLY as error:
            raise translate(error, [reply]) from error

    def _final_stage(self, run: RunSnapshots) -> Stage:
        return FinalDocument(self._options(), run)

    def _snapshot_stage(self, run: RunSnapshots) -> Stage:
        return DocumentSnapshots(self._options(), run)

    def _patch_stage(self, append: bool) -> Stage:
        return DocumentPatches(self._options(), append)


class PydanticOutputParser(JsonOutputParser, stock.PydanticOutputParser, Generic[T]):  # type: ignore[type-arg]
    """Streams partial models, and ends with the real one."""

    pydantic_object: Annotated[type[T] | dict[str, Any], SkipValidation()]  # type: ignore[assignment]
    """Any type that pydantic validates, or a JSON Schema."""
    partial: bool = True
    """With False, a stream gives only the final model."""

    if TYPE_CHECKING:

        def invoke(self, input: Any, config: Any = None, **kwargs: Any) -> T: ...
        async def ainvoke(self, input: Any, config: Any = None, **kwargs: Any) -> T: ...
        def parse(self, text: str) -> T: ...

    @model_validator(mode="after")
    def _check_schema(self) -> Any:
        if isinstance(self.pydantic_object, dict):  # a class may not be fully defined yet
            _views.check(self._options())
        return self

    @property
    def OutputType(self) -> Any:
        return Any if isinstance(self.pydantic_object, dict) else self.pydantic_object

    @classmethod
    def _get_schema(cls, pydantic_object: Any) -> dict[str, Any]:
        if isinstance(pydantic_object, dict):
            return pydantic_object
        if isinstance(pydantic_object, type) and is_basemodel_subclass(pydantic_object):
            return super()._get_schema(pydantic_object)
        return TypeAdapter(pydantic_object).json_schema()

    def _options(self) -> dict[str, Any]:
        return {**super()._options(), "schema": self.pydantic_object}
