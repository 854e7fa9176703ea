"""Writes the samples in examples/print/ and the images in docs/images/, under the current directory."""

from pathlib import Path
from random import Random

import pypdfium2
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.campaign import CHAPTERS, Campaign
from attrition_tabletop.card_art import BACKS
from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.palette import GREEN
from attrition_tabletop.simulation import play_out
from attrition_tabletop.strategy import AtRandom
from print.backs import back_face
from print.components.diagrams import DiagramRenderer
from print.deck import create_deck_pieces, deck_pdf
from print.kit import render_kit
from print.options import CardOptions
from print.output.atomic_write import write_files
from print.pdf.document import draw_box, render_pdf
from print.piece import Face
from print.report import report_pdf

IMAGE_DIRECTORY = Path("docs/images")


def render_report() -> bytes:
    campaign, random = Campaign(CHAPTERS[3].orders), Random(3)
    wars = []
    while not campaign.finished:
        dealer = Dealer.shuffled(random, campaign.next_war())
        wars.append(play_out(dealer, BySide(AtRandom(0.1), AtRandom(0.08)), random))
        campaign = campaign.after(wars[-1])
    return report_pdf(campaign, "Marcel de Brie", "Matthias von Greyerz", wars=wars, chapter=4)


def paint_card_grid(canvas: Canvas) -> None:
    cards = [Card(code) for code in ["KH", "QD", "JH", "AH", "2D", "7H", "KS", "QC", "JS", "AS", "2C", "10S"]]
    backs = [back_face(CardOptions(back=key)) for key in list(BACKS)[:3]]
    auxiliary_faces = [
        piece.front for piece in create_deck_pieces(CardOptions(), "marcel boneyard reserves")[:3]
    ]
    draw_box(canvas, 0, 0, 1200, 830, fill=GREEN)
    faces: list[Card | Face] = [*cards, *backs, *auxiliary_faces]
    for index, card in enumerate(faces):
        DiagramRenderer("colour").draw_card(
            canvas, card, 22 + 195 * (index % 6), 556 - 267 * (index // 6), 180
        )


def rasterize_page(pdf: bytes, page_index: int, height: int) -> Image.Image:
    page = pypdfium2.PdfDocument(pdf)[page_index]
    supersampled: Image.Image = page.render(scale=4 * height / page.get_height()).to_pil()
    return supersampled.reduce(4)


def create_montage(rows: list[list[Image.Image]], gap: int = 20) -> Image.Image:
    width = max(sum(image.width + gap for image in row) for row in rows) + gap
    montage, y = Image.new("RGB", (width, sum(row[0].height + gap for row in rows) + gap), GREEN), gap
    for row in rows:
        x = (width - sum(image.width + gap for image in row) + gap) // 2
        for image in row:
            montage.paste(image, (x, y))
            x += image.width + gap
        y += row[0].height + gap
    return montage


kit, report_sample = render_kit(CardOptions()), render_report()
samples = {name: kit[name] for name in ("booklet.pdf", "quick-start.pdf")}
samples["sheet-of-cards.pdf"] = deck_pdf(only="KH QD JC AS 2H 7C 10D marcel boneyard")
write_files(Path("examples/print"), {**samples, "report.pdf": report_sample})

IMAGE_DIRECTORY.mkdir(parents=True, exist_ok=True)
deck = rasterize_page(render_pdf("Cards", (1200, 830), paint_card_grid), 0, 1038)
booklet = [rasterize_page(kit["booklet.pdf"], index, 490) for index in (0, 2, 8, 14)]
sheets = [rasterize_page(pdf, 0, 500) for pdf in (kit["box.pdf"], kit["quick-start.pdf"], report_sample)]
for name, image in (("print-deck.png", deck), ("print-kit.png", create_montage([booklet, sheets]))):
    image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGE_DIRECTORY / name, optimize=True
    )
