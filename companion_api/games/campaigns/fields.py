"""JSON field types for cards and for per-side values."""

from functools import cache
from typing import Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from attrition_tabletop.core.cards import DECK, BySide, Card
from companion_api.common.models import Model

_JSON_SCHEMA = core_schema.literal_schema([card.code for card in DECK])
_VALIDATION_SCHEMA = core_schema.no_info_plain_validator_function(
    Card, serialization=core_schema.to_string_ser_schema()
)

CardCode = Annotated[
    Card, GetPydanticSchema(lambda *_: _VALIDATION_SCHEMA, lambda _, handler: handler(_JSON_SCHEMA))
]


class Sides[T](Model):
    red: T
    black: T


_SideCounts = Sides[int]


@cache
def convert_counts(counts: BySide[int]) -> Sides[int]:
    return _SideCounts(red=counts.red, black=counts.black)
