"""The parts of the Field Manual that do not depend on a table."""

from functools import cache

from pydantic import Field

from attrition_tabletop import rulebook
from attrition_tabletop.campaign import CHAPTERS
from attrition_tabletop.card_art import get_nickname
from attrition_tabletop.card_reference import card_reference
from attrition_tabletop.core.cards import Card
from attrition_tabletop.drills import DRILLS
from attrition_tabletop.story import chapter_orders
from companion_api.common.models import Model
from companion_api.games.campaigns.battlefield import Battlefield, build_battlefield
from companion_api.games.campaigns.fields import CardCode, Sides, convert_counts
from companion_api.games.campaigns.state import Modifiers
from companion_api.games.campaigns.view import BoneyardView, build_boneyard_view


class RulebookPart(Model):
    title: str
    html: str


class DrillFrame(Model):
    caption: str
    field: Battlefield | None
    decks: Sides[int]
    result: str | None
    boneyard: BoneyardView | None = Field(description="Null unless the drill teaches the Boneyard.")


class Drill(Model):
    title: str
    summary: str
    frames: list[DrillFrame]


class Chapter(Model):
    number: int
    numeral: str
    title: str
    modifiers: Modifiers
    briefing: str


class CardReference(Model):
    card: CardCode
    name: str
    nickname: str
    power: int
    note: str


@cache
def render_rulebook() -> list[RulebookPart]:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return [RulebookPart(title=part.title, html=markdown.render(part.text)) for part in rulebook.load_parts()]


def list_drills() -> list[Drill]:
    return [
        Drill(
            title=drill.title,
            summary=drill.summary,
            frames=[
                DrillFrame(
                    caption=frame.caption,
                    field=build_battlefield(frame.war),
                    decks=convert_counts(frame.war.decks),
                    result=frame.entry.text if frame.war.outcome else None,
                    boneyard=build_boneyard_view(frame.war) if drill.shows_boneyard else None,
                )
                for frame in drill.frames()
            ],
        )
        for drill in DRILLS
    ]


def list_chapters() -> list[Chapter]:
    return [
        Chapter(
            number=chapter.number,
            numeral=chapter.numeral,
            title=chapter.title,
            modifiers=Modifiers.from_orders(chapter.orders),
            briefing=chapter_orders(chapter.number),
        )
        for chapter in CHAPTERS
    ]


def build_card_reference(card: Card) -> CardReference:
    reference = card_reference(card)
    return CardReference(
        card=card, name=card.label, nickname=get_nickname(card), power=reference.power, note=reference.note
    )
