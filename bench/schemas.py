"""The types of the `records` and `file` workloads."""

from pydantic import BaseModel, TypeAdapter
from typing_extensions import TypedDict


class Record(BaseModel):
    id: int
    name: str
    score: float
    active: bool
    tags: list[str]
    note: str


class Records(BaseModel):
    items: list[Record]


RecordDict = TypedDict("RecordDict", Record.__annotations__)
RecordsTypedDict = TypedDict("RecordsTypedDict", {"items": list[RecordDict]})  # noqa: UP013
RecordsDict = TypeAdapter(RecordsTypedDict)
JSON_SCHEMA = Records.model_json_schema()


class File(BaseModel):
    path: str
    text: str


def is_the_model(result, document):
    return result == Records.model_validate(document.value)
