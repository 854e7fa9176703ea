"""Diagrams drawn with the deck's card faces: turns of a War, and static arrangements of cards."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import BACKS
from attrition_tabletop.core.cards import BLACK, RED, Card, Rank, Side, Suit
from attrition_tabletop.core.turn import LAYER_SIZE, Turn
from attrition_tabletop.palette import CHEESE, CREAM, GOLD, INK, NAVY, RIND, WHITE
from attrition_tabletop.palette import RED as RED_COLOUR
from attrition_tabletop.war import War
from print.backs import back_face
from print.choices import Style
from print.components.faces import create_card_face
from print.fonts import BOLD, DISPLAY, ITALIC
from print.lettering import line
from print.options import CardOptions
from print.pdf.document import apply_transform, clip_to_box, draw_box, draw_lines
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face
from print.typesetting.flowables import Drawing

_CARD_ASPECT_RATIO = CARD_HEIGHT / CARD_WIDTH
_TURN_WIDTH_PT = 69 * mm
COLUMN_WIDTH_PT = 118 * mm
_COVER_CARDS = "2H AS JD QC KH"


class Pile(NamedTuple):
    """A labelled group of cards. None is a face-down card."""

    label: str
    cards: tuple[Card | None, ...]

    @property
    def has_champion(self) -> bool:
        return len(self.cards) == LAYER_SIZE and self.cards[-1] is not None


def list_piles(turn: Turn, side: Side) -> list[Pile]:
    """Return the cards that `side` played in `turn`, in order. A champion is the last card of its layer."""
    side_piles = [Pile("Clash", (turn.get_clash_card(side),))]
    if turn.challenger is side:
        side_piles.append(Pile("Reinforcement", (turn.reinforcement,)))
    champions = iter(card for card in turn.champions if card.side is side)
    hidden = iter(turn.hidden if turn.winner is side.enemy else ())
    for number in range(1, turn.layers + 1):
        cards = (*(next(hidden, None) for _ in range(LAYER_SIZE - 1)), next(champions, None))
        side_piles.append(Pile(f"Layer {number}" if turn.layers > 1 else "Layer", cards))
    return side_piles


class DiagramRenderer:
    def __init__(self, style: Style) -> None:
        self.style, self.low_ink = style, style == "low-ink"
        self.back = back_face(CardOptions(style=style), is_thumbnail=True)

    def create_turn(self, war: War) -> Drawing:
        """Show the latest turn. A cross marks a casualty and a frame a champion; a deck shows its count."""
        turn = war.turn if war.turn.cards else war.turns[-1]
        loser = turn.winner.enemy if turn.winner and not war.turn.cards else None
        height = (43 if turn.layers else 25) * mm

        def paint(canvas: Canvas) -> None:
            fill = None if self.low_ink else CREAM
            draw_box(canvas, 0, 0, _TURN_WIDTH_PT, height, fill=fill, stroke=GOLD, radius=4)
            (self._draw_battle if turn.layers else self._draw_clash)(canvas, war, turn, loser)

        return Drawing(_TURN_WIDTH_PT, height, paint)

    def _draw_clash(self, canvas: Canvas, war: War, turn: Turn, loser: Side | None) -> None:
        """Draw Red on the left and Black on the right."""
        width, y = 12 * mm, 5.8 * mm
        centre_x = _TURN_WIDTH_PT / 2 + {RED: 1, BLACK: -1, None: 0}[turn.challenger] * 6.3 * mm
        for side, direction in ((RED, -1), (BLACK, 1)):
            x = _TURN_WIDTH_PT / 2 + direction * 26.4 * mm
            self.draw_deck(canvas, side, war.decks.of(side), x - width / 2, y, width)
            self.draw_label(canvas, side.label, x, 2 * mm)
            for index, pile in enumerate(list_piles(turn, side)):
                x = centre_x + direction * (6.8 * mm + index * 12.6 * mm)
                self._draw_pile(canvas, pile, x - width / 2, y, width, 0, is_lost=side is loser)
                if index:
                    self.draw_label(canvas, pile.label, x, 2 * mm)
        self.draw_label(canvas, "Clash", centre_x, 2 * mm)

    def _draw_battle(self, canvas: Canvas, war: War, turn: Turn, loser: Side | None) -> None:
        """Draw Black in the upper row and Red in the lower row."""
        width, gap = 11.5 * mm, 1.4 * mm
        longest_piles = list_piles(turn, turn.challenger or RED)
        remaining_width = _TURN_WIDTH_PT - 5.4 * mm - width - len(longest_piles) * (width + gap)
        step = min(remaining_width / (turn.layers * (LAYER_SIZE - 1)), width + 0.4 * mm)
        for side, y in ((BLACK, 24.6 * mm), (RED, 5.8 * mm)):
            self.draw_deck(canvas, side, war.decks.of(side), 2.2 * mm, y, width)
            piles_by_label = {pile.label: pile for pile in list_piles(turn, side)}
            x = 3.4 * mm + width + gap
            for label, cards in longest_piles:
                span = width + step * (len(cards) - 1)
                if label in piles_by_label:
                    self._draw_pile(canvas, piles_by_label[label], x, y, width, step, is_lost=side is loser)
                if side is RED:
                    self.draw_label(canvas, label, x + span / 2, 2 * mm)
                x += span + gap
        self.draw_label(canvas, "Decks", 2.2 * mm + width / 2, 2 * mm)

    def _draw_pile(
        self, canvas: Canvas, pile: Pile, x: float, y: float, width: float, step: float, is_lost: bool
    ) -> None:
        for index, card in enumerate(pile.cards):
            self.draw_card(canvas, card, x + index * step, y, width)
        if pile.has_champion:
            left, height = x + (LAYER_SIZE - 1) * step, width * _CARD_ASPECT_RATIO
            draw_box(canvas, left, y, width, height, stroke=NAVY, line_width=1.8, radius=width / 16)
        if is_lost:
            for index in range(len(pile.cards)):
                _draw_cross(canvas, x + index * step + 1.9 * mm, y + 1.5 * mm)

    def draw_deck(self, canvas: Canvas, side: Side, count: int, x: float, y: float, width: float) -> None:
        if count:
            self.draw_card(canvas, None, x, y, width)
        else:
            draw_box(canvas, x, y, width, width * _CARD_ASPECT_RATIO, stroke=RIND, radius=width / 16)
        centre_x, centre_y = x + width / 2, y + width * _CARD_ASPECT_RATIO / 2
        canvas.setFillColor(WHITE if side is RED or self.low_ink else INK)
        canvas.setStrokeColor(INK if side is RED or self.low_ink else CHEESE)
        canvas.setLineWidth(0.6)
        canvas.circle(centre_x, centre_y, width * 0.3, fill=1)
        colour = RED_COLOUR if side is RED else INK if self.low_ink else WHITE
        line(canvas, str(count), centre_x, centre_y - width * 0.115, DISPLAY, width * 0.35, colour, "centre")

    def draw_label(self, canvas: Canvas, text: str, x: float, y: float) -> None:
        line(canvas, text, x, y, BOLD, 7, NAVY, "centre")

    def draw_card(self, canvas: Canvas, card: Card | Face | None, x: float, y: float, width: float) -> None:
        """Draw a trimmed card, scaled to `width`. None draws the back."""
        if isinstance(card, Card):
            card = create_card_face(card, self.style, is_thumbnail=width < 17 * mm)
        with apply_transform(canvas, x, y, scale=width / CARD_WIDTH):
            with apply_transform(canvas):
                clip_to_box(canvas, 0, 0, CARD_WIDTH, CARD_HEIGHT, 4 * mm)
                draw_box(canvas, 0, 0, CARD_WIDTH, CARD_HEIGHT, fill=WHITE)
                (card or self.back).draw(canvas)
            line_width = 0.45 * CARD_WIDTH / width
            draw_box(canvas, 0, 0, CARD_WIDTH, CARD_HEIGHT, stroke=INK, line_width=line_width, radius=4 * mm)

    def draw_fan(
        self, canvas: Canvas, codes: str, x: float, top: float, width: float, angle_step: float
    ) -> None:
        """Draw the cards `angle_step` degrees apart, with the top centre at (x, top)."""
        cards, radius = [Card(code) for code in codes.split()], width * 2.2
        for index, card in enumerate(cards):
            angle = angle_step * ((len(cards) - 1) / 2 - index)
            with apply_transform(canvas, x, top - width * _CARD_ASPECT_RATIO - radius, angle):
                self.draw_card(canvas, card, -width / 2, radius, width)

    def create_cover_fan(self, width: float, angle_step: float) -> Drawing:
        return Drawing(
            0, 0, lambda canvas: self.draw_fan(canvas, _COVER_CARDS, 0, -4 * mm, width, angle_step)
        )

    def create_armies(self) -> Drawing:
        def paint(canvas: Canvas) -> None:
            for codes, x, name in (("2D 7H JD QD KH", 0.25, "Red"), ("2S 9C JS QC KS", 0.75, "Black")):
                self.draw_fan(canvas, codes, x * COLUMN_WIDTH_PT, 35.5 * mm, 19 * mm, 7.6)
                line(canvas, f"The {name} army", x * COLUMN_WIDTH_PT, 1 * mm, ITALIC, 9.5, align="centre")

        return Drawing(COLUMN_WIDTH_PT, 36.5 * mm, paint)

    def create_ranks(self) -> Drawing:
        """Show the ranks in descending order."""
        width, visible_height = 30 * mm, 18 * mm
        suits = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
        cards = [Card.of(rank, suits[index % 4]) for index, rank in enumerate(reversed(Rank))]
        # Thumbnails have no captions, which a screen reader would find in the clipped part.
        faces = [create_card_face(card, self.style, is_thumbnail=True) for card in cards]

        def paint(canvas: Canvas) -> None:
            with apply_transform(canvas):
                clip_to_box(canvas, -1, 0, COLUMN_WIDTH_PT + 2, visible_height + 1)
                self._draw_row(canvas, faces, visible_height - width * _CARD_ASPECT_RATIO, width)
            draw_lines(canvas, [(-1, 0, COLUMN_WIDTH_PT + 1, 0)], GOLD, 1.6)

        return Drawing(COLUMN_WIDTH_PT, visible_height, paint)

    def create_backs(self) -> Drawing:
        width = 18.4 * mm
        faces = [back_face(CardOptions(style=self.style, back=key), is_thumbnail=True) for key in BACKS]
        paint = partial(self._draw_row, cards=faces, y=0, width=width)
        return Drawing(COLUMN_WIDTH_PT, width * _CARD_ASPECT_RATIO, paint)

    def create_card(self, code: str, width: float) -> Drawing:
        paint = partial(self.draw_card, card=Card(code), x=0, y=0, width=width)
        return Drawing(width, width * _CARD_ASPECT_RATIO, paint)

    def _draw_row(self, canvas: Canvas, cards: Sequence[Card | Face], y: float, width: float) -> None:
        for index, card in enumerate(cards):
            self.draw_card(canvas, card, index * (COLUMN_WIDTH_PT - width) / (len(cards) - 1), y, width)


def _draw_cross(canvas: Canvas, x: float, y: float) -> None:
    canvas.setFillColor(INK)
    canvas.setStrokeColor(WHITE)
    canvas.setLineWidth(0.5)
    canvas.circle(x, y, 1.9 * mm, fill=1)
    left, bottom, right, top = x - 0.8 * mm, y - 0.8 * mm, x + 0.8 * mm, y + 0.8 * mm
    draw_lines(canvas, [(left, bottom, right, top), (left, top, right, bottom)], WHITE, 1.1)
