"""Prints two cards of your own design, with the deck's backs, layouts and cut marks."""

from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import picture_svg
from attrition_tabletop.palette import CREAM, GREEN, OXBLOOD
from print.backs import back_face
from print.cards import save_cards
from print.fonts import DISPLAY
from print.lettering import line
from print.options import CardOptions
from print.piece import CARD_WIDTH, Face, Piece
from print.vector import draw_svg

options = CardOptions(paper="a4", layout="fold", back="mouse")


def create_prize_card(title: str, colour: str) -> Piece:
    def paint(canvas: Canvas) -> None:
        options.ground(canvas, colour)
        draw_svg(canvas, picture_svg("mouse-at-rest"), 20, 80, CARD_WIDTH - 40, 140)
        line(canvas, title, CARD_WIDTH / 2, 40, DISPLAY, 24, CREAM, "centre", width=CARD_WIDTH - 40)

    return Piece(Face(title, paint), back_face(options))


prizes = [create_prize_card("Champion", GREEN), create_prize_card("Washes up", OXBLOOD)]
print("Wrote", save_cards(prizes, options, "Prizes", Path("prizes.pdf")))
