"""Coverage masks of the four French suits."""

import cv2
import numpy as np

from training.glyphs import crop_to_content, render_suit_character
from training.sampling import bernoulli, choice, log_uniform, uniform


def _sample_bezier(*points: tuple[float, float]) -> np.ndarray:
    t = np.linspace(0, 1, 14)[:, None]
    a, b, c, d = np.array(points)
    return np.asarray((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d)


def _sample_half_heart() -> np.ndarray:
    cleft, widest, crown = uniform(0.14, 0.34), uniform(0.18, 0.36), uniform(0.22, 0.29)
    # The sides range from straight (0) to convex (1).
    convexity = uniform(0, 1)
    shoulder = 0.42 + 0.08 * convexity, widest + 0.12 + 0.2 * convexity
    waist = uniform(0.05, 0.22), uniform(0.68, 0.82)
    return np.vstack(
        [
            _sample_bezier((0, cleft), (0.02, 0.08), (0.12, 0), (crown, 0)),
            _sample_bezier((crown, 0), (0.42, 0), (0.5, widest * 0.43), (0.5, widest)),
            _sample_bezier((0.5, widest), shoulder, waist, (0, 1)),
        ]
    )


def _sample_half_stem(top: float) -> np.ndarray:
    neck, foot = uniform(0.012, 0.045), log_uniform(0.06, 0.24)
    curve = _sample_bezier((neck, top), (neck, 0.8), (foot * 0.4, 0.95), (foot, 1))
    return np.vstack([(0, top), curve, (0, 1)])


def _sample_circle(x: float, y: float, radius: float) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, 28)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


def _sample_right_half(suit: str) -> list[np.ndarray]:
    if suit == "H":
        return [_sample_half_heart()]
    if suit == "S":
        heart, body = _sample_half_heart(), uniform(0.76, 0.92)
        return [heart * (1, -body) + (0, body), _sample_half_stem(0.5)]
    if suit == "D":
        concavity = choice([0, uniform(0, 0.09), uniform(-0.015, 0.05)])
        control = 1 / 6 - concavity / 2, 1 / 6 + concavity / 2
        side = _sample_bezier((0, 0), control, (1 / 3 - concavity, 1 / 3 + concavity / 2), (0.5, 0.5))
        return [np.vstack([side, side[::-1] * (1, -1) + (0, 1)])]
    radius, low, web = uniform(0.195, 0.272), uniform(0.53, 0.63), uniform(0.04, 0.13)
    hub = np.array([(0, radius), (web, low - web), (0.3, low), (0, low + web / 2)])
    circles = _sample_circle(0, radius, radius), _sample_circle(0.5 - radius, low, radius)
    return [*circles, hub, _sample_half_stem(0.4)]


def render_suit(suit: str) -> np.ndarray:
    if bernoulli(0.2):
        return render_suit_character("♣♦♥♠"["CDHS".index(suit)])
    mask = np.zeros((100, 100), np.uint8)
    for outline in _sample_right_half(suit):
        cv2.fillPoly(mask, [((outline * 96 + (49.5, 2)) * 8).astype(np.int32)], 255, cv2.LINE_AA, 3)
    return crop_to_content(np.maximum(mask, mask[:, ::-1]))
