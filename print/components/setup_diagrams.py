"""The diagrams that prepare a first game: the kit's cards, and the table."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.cards import BLACK, RED, Card, Side
from attrition_tabletop.notation import read_war
from attrition_tabletop.palette import CREAM, GOLD
from attrition_tabletop.war import War
from print.components.auxiliary_cards import (
    create_boneyard_marker,
    create_reference_cards,
    create_reserve_tokens,
)
from print.components.commander_cards import create_commander_card
from print.components.diagrams import COLUMN_WIDTH_PT, DiagramRenderer, list_piles
from print.options import CardOptions
from print.pdf.document import draw_box
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face
from print.typesetting.flowables import Drawing

_TABLE_RECORD = "KH 7S\n4D 9C\nQD 3C\n8H 8S ..."
_TABLE_HEIGHT_PT = 52 * mm
_TABLE_CARD_WIDTH_PT = 13 * mm
_LABEL_HEIGHT_PT = 4 * mm


def create_components_diagram(diagrams: DiagramRenderer) -> Drawing:
    """Show one card of each kind in the kit."""
    options, width = CardOptions(style=diagrams.style), 21 * mm
    cards: dict[str, Card | Face] = {
        "Playing card": Card("KH"),
        "Rules card": create_reference_cards(options)[0].front,
        "Boneyard marker": create_boneyard_marker(options).front,
        "Reserve token": create_reserve_tokens(options)[0].front,
        "Commander": create_commander_card(next(iter(COMMANDERS.values())), options).front,
    }

    def paint(canvas: Canvas) -> None:
        for index, (label, card) in enumerate(cards.items()):
            x = index * (COLUMN_WIDTH_PT - width) / (len(cards) - 1)
            diagrams.draw_card(canvas, card, x, _LABEL_HEIGHT_PT, width)
            diagrams.draw_label(canvas, label, x + width / 2, 0.8 * mm)

    return Drawing(COLUMN_WIDTH_PT, _LABEL_HEIGHT_PT + width * CARD_HEIGHT / CARD_WIDTH, paint)


def create_table_diagram(diagrams: DiagramRenderer) -> Drawing:
    """Show the table from Red's seat, during a Battle."""
    war, width = read_war(_TABLE_RECORD), _TABLE_CARD_WIDTH_PT
    marker = create_boneyard_marker(CardOptions(style=diagrams.style)).front

    def paint(canvas: Canvas) -> None:
        fill = None if diagrams.low_ink else CREAM
        draw_box(canvas, 0, 0, COLUMN_WIDTH_PT, _TABLE_HEIGHT_PT, fill=fill, stroke=GOLD, radius=4)
        _draw_side(canvas, diagrams, war, BLACK, 27.5 * mm, 47.4 * mm)
        _draw_side(canvas, diagrams, war, RED, 6.3 * mm, 2.6 * mm)
        for index, card in enumerate([marker, *war.boneyard]):
            diagrams.draw_card(canvas, card, 89 * mm + index * 4.2 * mm, 17 * mm, width)
        diagrams.draw_label(canvas, "The Boneyard, face up", 102 * mm, 13.3 * mm)

    return Drawing(COLUMN_WIDTH_PT, _TABLE_HEIGHT_PT, paint)


def _draw_side(
    canvas: Canvas, diagrams: DiagramRenderer, war: War, side: Side, y: float, label_y: float
) -> None:
    width, step, x = _TABLE_CARD_WIDTH_PT, _TABLE_CARD_WIDTH_PT + 0.8 * mm, 4 * mm
    diagrams.draw_deck(canvas, side, war.decks.of(side), x, y, width)
    diagrams.draw_label(canvas, f"{side.label}’s deck", x + width / 2, label_y)
    x += width + 7 * mm
    for pile in list_piles(war.turn, side):
        for index, card in enumerate(pile.cards):
            diagrams.draw_card(canvas, card, x + index * step, y, width)
        diagrams.draw_label(canvas, pile.label, x + len(pile.cards) * step / 2, label_y)
        x += len(pile.cards) * step + 3 * mm
