"""The types of the `records` workload."""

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
RecordsDict = TypeAdapter(TypedDict("RecordsDict", {"items": list[RecordDict]}))


def is_the_model(result, document):
    return result == Records.model_validate(document.value)
