"""Stroked rank glyphs, in shapes that occur on cards but not in fonts.

A skeleton is a list of strokes in a unit box, y downwards.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from training.sampling import bernoulli, choice, randint, sample, uniform

Point = tuple[float, float]
Stroke = Sequence[Point]


class StrokeStyle:
    """The squareness of the bowls, and the length of the serifs."""

    def __init__(self) -> None:
        self.squareness = choice([1.0, 1.0, uniform(0.7, 1.0), uniform(0.45, 0.8)])
        self.serif = uniform(0.1, 0.24) if bernoulli(0.6) else 0.0

    def trace_arc(
        self, left: float, top: float, right: float, bottom: float, start: float, end: float
    ) -> Stroke:
        """Return an arc of the oval in a box. Angles are in degrees, clockwise from the positive x axis."""
        angles = np.radians(np.linspace(start, end, 24))
        x, y = (np.sign(wave) * np.abs(wave) ** self.squareness for wave in (np.cos(angles), np.sin(angles)))
        return list(zip(left + (x + 1) * (right - left) / 2, top + (y + 1) * (bottom - top) / 2, strict=True))

    def trace_serifs(self, *ends: Point) -> list[Stroke]:
        return [[(x - self.serif, y), (x + self.serif, y)] for x, y in ends if self.serif]

    def trace_tick(self, x: float, y: float, direction: int) -> list[Stroke]:
        return [[(x, y), (x, y + direction * uniform(0.08, 0.2))]] if self.serif and bernoulli(0.8) else []


def _trace_curve(start: Point, control: Point, end: Point) -> Stroke:
    t = np.linspace(0, 1, 12)[:, None]
    return list((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end)


def _trace_ace(style: StrokeStyle) -> list[Stroke]:
    flat, bar = choice([0, 0, uniform(0, 0.12)]), uniform(0.58, 0.76)
    frame = [(0, 1), (0.5 - flat, 0), (0.5 + flat, 0), (1, 1)]
    cap = style.trace_serifs((0.45, 0)) if bernoulli(0.15) else []
    return [frame, [(0.5 - bar / 2, bar), (0.5 + bar / 2, bar)], *style.trace_serifs((0, 1), (1, 1)), *cap]


def _trace_two(style: StrokeStyle) -> list[Stroke]:
    head = style.trace_arc(0, 0, 1, uniform(0.45, 0.6), uniform(150, 200), uniform(375, 410))
    control = choice([(0.45, 0.66), (0, uniform(0.62, 0.8)), (0.2, 0.75)])
    return [[*head, *_trace_curve(head[-1], control, (0, 1)), (1, 1)], *style.trace_tick(1, 1, -1)]


def _trace_three(style: StrokeStyle) -> list[Stroke]:
    waist, foot = uniform(0.36, 0.48), uniform(135, 180)
    if bernoulli(0.55):
        bowl = style.trace_arc(0, waist, 1, 1, uniform(-115, -95), foot)
        stroke = [(0.05, 0), (0.95, 0), (uniform(0.25, 0.45), waist + 0.03), *bowl]
        return [stroke, *style.trace_tick(0.05, 0, 1)]
    top = style.trace_arc(0.05, 0, 0.93, waist + 0.04, uniform(180, 215), 460)
    return [top, style.trace_arc(0, waist + 0.04, 1, 1, -100, foot)]


def _trace_four(style: StrokeStyle) -> list[Stroke]:
    stem, bar = uniform(0.66, 0.8), uniform(0.62, 0.76)
    closed = bernoulli(0.82)
    slope = [(stem if closed else uniform(0.1, 0.45), 0), (0, bar), (1, bar)]
    return [slope, [(stem, 0 if closed else uniform(0, 0.4)), (stem, 1)], *style.trace_serifs((stem, 1))]


def _trace_five(style: StrokeStyle) -> list[Stroke]:
    bowl = style.trace_arc(-0.05, uniform(0.3, 0.42), 1, 1, uniform(-150, -125), uniform(130, 170))
    return [[(uniform(0.8, 0.97), 0), (bowl[0][0] + uniform(0, 0.12), 0), *bowl]]


def _trace_six(style: StrokeStyle) -> list[Stroke]:
    waist = uniform(0.33, 0.46)
    bowl, side = style.trace_arc(0, waist, 1, 1, 0, 360), (0, (1 + waist) / 2)
    if bernoulli(0.55):
        return [bowl, [side, *style.trace_arc(0, 0, 1, uniform(0.45, 0.9), 180, uniform(295, 340))]]
    return [bowl, _trace_curve(side, choice([(0, 0.1), (0.05, 0.35), (0.1, 0.45)]), (uniform(0.55, 0.85), 0))]


def _trace_seven(style: StrokeStyle) -> list[Stroke]:
    foot = uniform(0.2, 0.5)
    leg = _trace_curve((1, 0), choice([((1 + foot) / 2, 0.5), (foot + 0.05, 0.45)]), (foot, 1))
    extra: list[Stroke] = [[(0.3, 0.52), (0.95, 0.52)]] if bernoulli(0.04) else []
    extra = extra or (style.trace_serifs((foot, 1)) if bernoulli(0.2) else [])
    return [[(0, 0), *leg], *style.trace_tick(0, 0, 1), *extra]


def _trace_eight(style: StrokeStyle) -> list[Stroke]:
    waist, inset = uniform(0.4, 0.5), uniform(0, 0.12)
    return [style.trace_arc(inset, 0, 1 - inset, waist, 0, 360), style.trace_arc(0, waist, 1, 1, 0, 360)]


def _trace_nine(style: StrokeStyle) -> list[Stroke]:
    return [[(1 - x, 1 - y) for x, y in stroke] for stroke in _trace_six(style)]


def _trace_ten(style: StrokeStyle) -> list[Stroke]:
    left = uniform(0.3, 0.48)
    flag = [[(0, 0), (-uniform(0.1, 0.2), uniform(0.02, 0.2))]] if bernoulli(0.4) else []
    foot = [[(-0.13, 1), (0.13, 1)]] if flag and style.serif else []
    return [[(0, 0), (0, 1)], style.trace_arc(left, 0, 1, 1, 0, 360), *flag, *foot]


def _trace_jack(style: StrokeStyle) -> list[Stroke]:
    stem = uniform(0.65, 0.85)
    hook = style.trace_arc(0, uniform(0.5, 0.72), stem, 1, 0, uniform(140, 205))
    cap = [[(uniform(0.1, 0.4), 0), (stem, 0)]] if bernoulli(0.15) else []
    return [[(stem, 0), *hook], *style.trace_serifs((stem, 0)), *cap]


def _trace_queen(style: StrokeStyle) -> list[Stroke]:
    base = uniform(0.82, 0.98)
    if bernoulli(0.35):
        # A swash across a narrow bowl, which leaves two counters, like an Eight.
        left, right, crest = uniform(-0.12, 0.08), uniform(0.82, 0.95), uniform(0.46, 0.72)
        start = left - uniform(0.05, 0.28), crest + uniform(0.05, 0.25)
        crossing = right - uniform(0, 0.15), uniform(crest + 0.08, 0.88)
        swash = _trace_curve(start, ((left + right) / 2, crest - 0.14), crossing)
        flick = _trace_curve(crossing, (right + 0.05, 1), (uniform(1.05, 1.25), uniform(0.88, 1.02)))
        return [style.trace_arc(left, 0, right, base, 0, 360), [*swash, *flick]]
    tail = choice(
        [
            [(uniform(0.4, 0.62), uniform(0.58, 0.75)), (uniform(0.95, 1.15), 1)],
            _trace_curve((0.45, base), (0.6, 1.1), (1.05, 1.05)),
            [*_trace_curve((uniform(-0.2, 0.1), 0.7), (0.45, 0.5), (0.7, 0.85)), (0.9, 1), (1.15, 0.97)],
            [(0.5, base - 0.2), (uniform(0.5, 0.8), 1.1)],
            [(uniform(-0.15, 0.15), uniform(0.45, 0.65)), (uniform(1, 1.2), 1)],
            [(0.5, base), (uniform(0.55, 0.8), base + uniform(0.1, 0.17))],
        ]
    )
    return [style.trace_arc(0, 0, 1, base, 0, 360), tail]


def _trace_king(style: StrokeStyle) -> list[Stroke]:
    joint, fork = uniform(0.5, 0.7), uniform(0, 0.42)
    arms = [[(0.92, 0), (0, joint)], [(0.92 * fork, joint * (1 - fork)), (1, 1)]]
    return [[(0, 0), (0, 1)], *arms, *style.trace_serifs((0, 0), (0, 1), (0.92, 0), (1, 1))]


def _trace_one(style: StrokeStyle) -> list[Stroke]:
    flag = [(0.5, 0), (uniform(0, 0.3), choice([0, uniform(0.03, 0.15), uniform(0.1, 0.35)]))]
    foot = uniform(0.18, 0.42)
    feet: list[Stroke] = [[(0.5 - foot, 1), (0.5 + foot, 1)]] if bernoulli(0.65) else []
    return [[(0.5, 0), (0.5, 1)], flag, *feet]


def _trace_bowl(style: StrokeStyle, top: float, right: float, bottom: float) -> Stroke:
    """Return a bowl that starts and ends on a stem at the left edge."""
    left = right - min(uniform(0.7, 2), (bottom - top) * uniform(1.2, 2.2), 2 * right)
    return [(0, top), *style.trace_arc(left, top, right, bottom, -90, 90), (0, bottom)]


def _trace_stem(style: StrokeStyle) -> list[Stroke]:
    return [[(0, 0), (0, 1)], *style.trace_serifs((0, 0), (0, 1))]


def _trace_b(style: StrokeStyle) -> list[Stroke]:
    waist = uniform(0.38, 0.52)
    return [
        *_trace_stem(style),
        _trace_bowl(style, 0, uniform(0.8, 1), waist),
        _trace_bowl(style, waist, 1, 1),
    ]


def _trace_d(style: StrokeStyle) -> list[Stroke]:
    return [*_trace_stem(style), _trace_bowl(style, 0, 1, 1)]


def _trace_r(style: StrokeStyle) -> list[Stroke]:
    waist, joint = uniform(0.42, 0.58), uniform(0.25, 0.6)
    leg = _trace_curve((joint, waist), choice([((joint + 1) / 2, 0.75), (0.95, waist), (0.8, 1)]), (1, 1))
    return [
        *_trace_stem(style),
        _trace_bowl(style, 0, uniform(0.85, 1), waist),
        leg,
        *style.trace_serifs((1, 1)),
    ]


def _trace_v(style: StrokeStyle) -> list[Stroke]:
    flat = choice([0, uniform(0, 0.08)])
    return [[(0, 0), (0.5 - flat, 1), (0.5 + flat, 1), (1, 0)], *style.trace_serifs((0, 0), (1, 0))]


def _trace_h(style: StrokeStyle) -> list[Stroke]:
    bar = uniform(0.42, 0.55)
    return [*_trace_stem(style), [(1, 0), (1, 1)], [(0, bar), (1, bar)], *style.trace_serifs((1, 0), (1, 1))]


def _trace_e(style: StrokeStyle) -> list[Stroke]:
    bar = uniform(0.42, 0.52)
    arms: list[Stroke] = [[(0, 0), (0.95, 0)], [(0, bar), (uniform(0.55, 0.9), bar)], [(0, 1), (1, 1)]]
    return [*_trace_stem(style), *arms, *style.trace_tick(0.95, 0, 1), *style.trace_tick(1, 1, -1)]


def _trace_w(style: StrokeStyle) -> list[Stroke]:
    apex = choice([0, uniform(0, 0.5)])
    return [
        [(-0.2, 0), (0.15, 1), (0.5, apex), (0.85, 1), (1.2, 0)],
        *style.trace_serifs((-0.2, 0), (1.2, 0)),
    ]


def _trace_t(style: StrokeStyle) -> list[Stroke]:
    ticks = [[(x, 0), (x, style.serif)] for x in (0, 1)]
    return [[(0, 0), (1, 0)], [(0.5, 0), (0.5, 1)], *style.trace_serifs((0.5, 1)), *ticks]


def _trace_de(style: StrokeStyle) -> list[Stroke]:
    """The Cyrillic Д, with a flat or a pointed top."""
    base = uniform(0.76, 0.9)
    flat = [*_trace_curve((0.08, base), (0.3, 0.7), (0.32, 0)), (0.85, 0), (0.85, base)]
    return [choice([flat, [(0.1, base), (0.5, 0), (0.9, base)]]), [(0, 1), (0, base), (1, base), (1, 1)]]


def _trace_scribble(style: StrokeStyle) -> list[Stroke]:
    """A glyph of no alphabet: three or four lines, curves and arcs between the points of a grid."""
    grid = [(x / 2, y / 4) for x in range(3) for y in range(5)]
    strokes: list[Stroke] = []
    for _ in range(randint(3, 4)):
        start, control, end = sample(grid, 3)
        top, angle = choice([0, 0, 0.5]), uniform(0, 360)
        arc = style.trace_arc(0, top, 1, choice([top + 0.5, 1]), angle, angle + uniform(180, 360))
        strokes.append(choice([[start, end], _trace_curve(start, control, end), arc]))
    return strokes


SCRIBBLE = "scribble"
SKELETONS = {
    SCRIBBLE: _trace_scribble,
    "1": _trace_one,
    "2": _trace_two,
    "3": _trace_three,
    "4": _trace_four,
    "5": _trace_five,
    "6": _trace_six,
    "7": _trace_seven,
    "8": _trace_eight,
    "9": _trace_nine,
    "10": _trace_ten,
    "J": _trace_jack,
    "Q": _trace_queen,
    "K": _trace_king,
    "A": _trace_ace,
    "B": _trace_b,
    "D": _trace_d,
    "V": _trace_v,
    "R": _trace_r,
    "H": _trace_h,
    "E": _trace_e,
    "W": _trace_w,
    "Д": _trace_de,
    "T": _trace_t,
}


def render_stroked_symbol(symbol: str) -> np.ndarray:
    """Return a key of `SKELETONS` as a coverage mask. Vertical strokes may be the thicker ones."""
    height, margin = 72, 36
    width = height * (uniform(0.55, 0.95) if symbol == "10" else uniform(0.38, 0.72))
    mask = np.zeros((height + 2 * margin, int(width) + 2 * margin), np.uint8)
    strokes = [(np.array(line) * (width, height) + margin) * 8 for line in SKELETONS[symbol](StrokeStyle())]
    cv2.polylines(mask, [stroke.astype(np.int32) for stroke in strokes], False, 255, 2, cv2.LINE_AA, 3)
    kernel_width = int(uniform(3, 13))
    kernel_height = kernel_width if bernoulli(0.6) else max(2, int(kernel_width * uniform(0.25, 0.8)))
    shape = choice([cv2.MORPH_RECT, cv2.MORPH_ELLIPSE])
    kernel = cv2.getStructuringElement(shape, (kernel_width, kernel_height))
    return cv2.dilate(mask, kernel)
