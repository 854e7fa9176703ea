"""A knockout bracket. A large one is divided into sections, each on its own page."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.glyphs import normalize_text
from attrition_tabletop.palette import CREAM, INK, RIND, SLATE
from attrition_tabletop.tournament_documents import Bracket, BracketMatch
from print.fonts import BOLD, ITALIC, TEXT
from print.lettering import line
from print.pdf.document import draw_box, draw_lines
from print.tournament.page import HEADER_HEIGHT_PT, MARGIN_PT, draw_frame

_MAX_ROUNDS_PER_PAGE = 5
_MAX_COLUMN_WIDTH_PT = 85 * mm
_MAX_ROW_HEIGHT_PT = 8 * mm
_COLUMN_GAP_PT = 8 * mm
_LAST_ROUND_TITLES = ("Final", "Semi-finals", "Quarter-finals")

type _Rounds = Sequence[Sequence[BracketMatch | None]]


def draw_bracket(canvas: Canvas, document: Bracket, page_size: tuple[float, float]) -> None:
    sections = list(_divide_bracket(document.rounds))
    for page_number, (first_round_index, rounds) in enumerate(sections, 1):
        footer = f"Page {page_number} of {len(sections)}. The winner of each page goes on." * (
            len(sections) > 1
        )
        draw_frame(canvas, page_size, "Bracket", document.title, document.subtitle, footer)
        titles = [_get_round_title(index, len(document.rounds)) for index in range(len(document.rounds))]
        _draw_section(canvas, rounds, titles[first_round_index:], page_size)
        canvas.showPage()


def _divide_bracket(rounds: _Rounds) -> Iterator[tuple[int, _Rounds]]:
    """Yield each section's first round index and its rounds. Each section ends in one match."""
    for start in range(0, len(rounds), _MAX_ROUNDS_PER_PAGE):
        stage = rounds[start : start + _MAX_ROUNDS_PER_PAGE]
        section_count = len(stage[-1])
        for index in range(section_count):
            yield (
                start,
                [
                    slots[index * len(slots) // section_count : (index + 1) * len(slots) // section_count]
                    for slots in stage
                ],
            )


def _get_round_title(index: int, round_count: int) -> str:
    later_count = round_count - 1 - index
    return _LAST_ROUND_TITLES[later_count] if later_count < len(_LAST_ROUND_TITLES) else f"Round {index + 1}"


def _draw_section(
    canvas: Canvas, rounds: _Rounds, titles: Sequence[str], page_size: tuple[float, float]
) -> None:
    top = page_size[1] - MARGIN_PT - HEADER_HEIGHT_PT - 2 * mm
    height = top - MARGIN_PT
    pitch = min((page_size[0] - 2 * MARGIN_PT + _COLUMN_GAP_PT) / len(rounds), _MAX_COLUMN_WIDTH_PT)
    row_height = min(0.45 * height / len(rounds[0]), _MAX_ROW_HEIGHT_PT)
    for column, slots in enumerate(rounds):
        left, slot_height = MARGIN_PT + column * pitch, height / len(slots)
        right = left + pitch - _COLUMN_GAP_PT
        line(canvas, titles[column].upper(), left, top + 1.5 * mm, BOLD, 9, RIND, tracking=1.5)
        for slot, match in enumerate(slots):
            y = top - (slot + 0.5) * slot_height
            _draw_match(canvas, match, left, y, right - left, row_height)
            if column + 1 < len(rounds):
                joint_x, next_y = right + _COLUMN_GAP_PT / 2, top - (slot // 2 * 2 + 1) * slot_height
                segments = [(right, y, joint_x, y), (joint_x, y, joint_x, next_y)]
                draw_lines(canvas, [*segments, (joint_x, next_y, left + pitch, next_y)], SLATE, 0.8)


def _draw_match(
    canvas: Canvas, match: BracketMatch | None, left: float, middle: float, width: float, row_height: float
) -> None:
    size, padding = min(0.75 * row_height, 13), 1.5 * mm
    for index, bottom in enumerate((middle, middle - row_height)):
        is_winner = match is not None and match.winner_index == index
        draw_box(canvas, left, bottom, width, row_height, fill=CREAM if is_winner else None, stroke=INK)
        if match is None:
            continue
        baseline, text_width = bottom + (row_height - 0.62 * size) / 2, width - 2 * padding
        if is_winner and match.note:
            text_width -= padding + line(
                canvas, match.note, left + width - padding, baseline, size=size, align="right"
            )
        if index < len(match.names):
            name, font = normalize_text(match.names[index]), BOLD if is_winner else TEXT
            line(canvas, name, left + padding, baseline, font, size, width=text_width)
        else:
            line(canvas, "bye", left + padding, baseline, ITALIC, size, SLATE)
