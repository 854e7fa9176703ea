"""The measured features and their input sizes at scale 1."""

from collections.abc import Iterator
from enum import Enum

WAR_COUNT = 3
PHOTO_MEGAPIXELS = 5
PHOTO_COUNT = 5
ORDER_SHEET_COUNT = 4
SIMULATED_WAR_COUNT = 500
ZONES_CARD_COUNT = 50
ZONES_GAME_COUNT = 20
CAMPAIGN_COUNT = 30


class Feature(Enum):
    """Each value is a row label of the output table."""

    REPLAY = f"Replay or read {WAR_COUNT} Wars"
    SCAN_LARGE = f"Scan {PHOTO_MEGAPIXELS} megapixels"
    SCAN_MANY = f"Scan {PHOTO_COUNT} photos"
    PRINT_DECK = "Print 52 cards"
    PRINT_ORDERS = f"Print {ORDER_SHEET_COUNT} order sheets"
    PRINT_KIT = "Print the kit"
    PRINT_REPORT = f"Print a report of {WAR_COUNT} Wars"
    SIMULATE = f"Simulate {SIMULATED_WAR_COUNT} Wars"
    START = f"Start with {CAMPAIGN_COUNT} Campaigns saved"
    HOME = f"Open the home screen, {CAMPAIGN_COUNT} Campaigns"
    OPEN_TABLE = f"Open a saved table of {WAR_COUNT} Wars"
    TAP = "Tap a card there"
    UNDO = "Undo there"
    CHRONICLE = "Read a whole War's Chronicle"
    SOLO_STORY = f"Open solo play, {CAMPAIGN_COUNT} Campaigns"
    SOLO_MOVE = "Turn a card in solo play"
    CAREER = f"Open a career of {CAMPAIGN_COUNT} Campaigns"
    HALL = "Open its Hall of Valor"
    HISTORY = "Turn to older history"
    EXPORT = "Export it as CSV"
    RENAME = "Rename it"
    MERGE = "Merge it into another"
    BACK_UP = f"Back up {CAMPAIGN_COUNT} Campaigns"
    RESTORE = "Restore them"
    RESTORE_AGAIN = "Restore them again"
    CHECK_CSV = f"Zones: check {ZONES_CARD_COUNT} cards, CSV"
    CHECK_XLSX = f"Zones: check {ZONES_CARD_COUNT} cards, XLSX"
    PRINT_ZONES = f"Zones: print {ZONES_CARD_COUNT} cards"
    SIMULATE_ZONES = f"Zones: simulate {ZONES_GAME_COUNT} games"
    OPEN_ZONES = "Zones: open a saved game"
    ZONES_MOVE = "Zones: a move at its end"
    ZONES_LOG = "Zones: read its log"


type Timings = Iterator[tuple[Feature, float]]
