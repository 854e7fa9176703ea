"""The allowed values of the print options. This module does not import ReportLab."""

from typing import Literal

Paper = Literal["a4", "letter"]
Flip = Literal["long", "short"]
Style = Literal["colour", "low-ink", "four-colour", "jumbo"]
Size = Literal["poker", "bridge"]
Layout = Literal["duplex", "fronts", "fold", "shop", "mpc", "gamecrafter", "tts"]
Edition = Literal["screen", "fold", "large"]
Sides = Literal["both", "fronts", "backs", "reversed-backs"]
"""The sides of two-sided sheets that a PDF contains. `reversed-backs` starts with the last sheet."""

HOME_LAYOUTS = ("duplex", "fronts", "fold")
IMAGE_LAYOUTS = ("mpc", "gamecrafter", "tts")
AUTOMATIC_DUPLEX: dict[str, Sides] = {"": "both"}
"""The sides in each file of a two-sided document, by the suffix of the file's name."""

MAX_BLEED_MM = 3
MAX_OFFSET_MM = 8
MAX_ZOOM = 4
DEFAULT_STACK_MM = 22
"""The thickness of 72 cards on 0.3 mm card stock."""
STACK_RANGE_MM = (8, 44)
