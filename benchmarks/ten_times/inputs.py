"""Input files and saved games for one scale factor, generated from a seed."""

import csv
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from attrition_tabletop.notation import write_war
from attrition_tabletop.zones.bots import sensible_bot
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.moves import Toss
from attrition_tabletop.zones.sheet import STARTER_SHEET, starter_set
from attrition_tabletop.zones.sheet.spreadsheet_writer import write_csv, write_xlsx
from benchmarks.support.dealt_wars import deal_campaign_events, deal_war, list_moves
from benchmarks.support.table_client import parse_event
from benchmarks.ten_times import features
from companion_api.desktop.host import DesktopHost
from companion_api.storage.database import Database

SAMPLE_PHOTO_PATH = Path(__file__).parents[2] / "examples" / "table.jpg"
type Event = dict[str, Any]


class Inputs:
    def __init__(self, directory: Path, scale: int, seed: int) -> None:
        directory.mkdir()
        self.directory, self.scale, self.seed, self.random = directory, scale, seed, Random(seed)
        self.wars = [deal_war(self.random.random()) for _ in range(features.WAR_COUNT * scale)]
        self.record_paths = [
            self._write_file(f"{number}.war", write_war(war).encode()) for number, war in enumerate(self.wars)
        ]
        self.large_photo_path = self._write_file(
            "large.jpg", self._generate_photo(features.PHOTO_MEGAPIXELS * scale)
        )
        self.photo_paths = [
            self._write_file(f"{index}.jpg", self._generate_photo(2))
            for index in range(features.PHOTO_COUNT * scale)
        ]
        rows = self._generate_sheet_rows(features.ZONES_CARD_COUNT * scale)
        self.csv_path = self._write_file("cards.csv", write_csv(rows))
        self.xlsx_path = self._write_file("cards.xlsx", write_xlsx(rows))
        self.data_directory = directory / "data"
        with DesktopHost(self.data_directory) as host, host.storage.transaction():
            self._save_games(host)

    def _write_file(self, name: str, content: bytes) -> Path:
        (self.directory / name).write_bytes(content)
        return self.directory / name

    def _generate_photo(self, megapixels: float) -> bytes:
        """Return the sample photo as a JPEG of `megapixels`, with random rotation and noise."""
        sample = np.asarray(cv2.imread(str(SAMPLE_PHOTO_PATH)))
        width = round((megapixels * 1e6 * 4 / 3) ** 0.5)
        size, center = (width, width * 3 // 4), sample.shape[0] / 2
        transform = cv2.getRotationMatrix2D(
            (center, center), self.random.uniform(0, 360), size[1] / center / 2.2
        )
        transform[:, 2] += np.array(size) / 2 - center
        photo = cv2.warpAffine(sample, transform, size, borderMode=cv2.BORDER_REPLICATE)
        noise = np.random.default_rng(self.seed).integers(0, 8, photo.shape, np.uint8)
        return cv2.imencode(".jpg", cv2.add(photo, noise), [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    def _generate_sheet_rows(self, card_count: int) -> list[list[str]]:
        """Return a header and `card_count` distinct cards in decks of 50. One in five has free text."""
        with STARTER_SHEET.open(encoding="utf-8", newline="") as file:
            header, *starter_rows = csv.reader(file)
        rows = [header]
        for number in range(card_count):
            row = dict(zip(header, self.random.choice(starter_rows), strict=True))
            row |= {"id": str(number + 1), "name": f"{row['name']} {number}"}
            row |= {"copies": "1", "deck": f"Deck {number // 50}"}
            if number % 5 == 0:
                row["ability"] = f"Your opponent discards {number} cards."
            rows.append(list(row.values()))
        return rows

    def _save_games(self, host: DesktopHost) -> None:
        application = host.application

        def save_table(game_name: str, actions: list[list[Event]], **setup: object) -> str:
            game = application.tables.games[game_name]
            table = application.tables.open_table(game, game.setup_type.model_validate(setup))
            for action in actions:
                table.apply_action(game.event_adapter.validate_python(action))
            return table.id

        def build_players(opponent_name: str) -> list[Event]:
            return [{"name": "Ana"}, {"name": opponent_name}]

        for number in range(features.CAMPAIGN_COUNT * self.scale):
            events = deal_campaign_events(self.random.getrandbits(32))
            self.finished_table_id = save_table(
                "campaigns", [events], players=build_players(f"Rival {number // 5}")
            )
        _split_log_entries(host.storage.database)
        self.table_id = save_table(
            "campaigns", self._generate_campaign_actions(), players=build_players("Ben")
        )
        self.solo_table_ids = [
            save_table("solo", [], players=build_players("-"), chapter=1, cards="virtual") for _ in range(2)
        ]
        seats = [{"name": deck.name, "deck": deck.name} for deck in starter_set().decks]
        self.zones_table_id = save_table("zones", self._generate_zones_actions(), players=seats)
        self.profile_id = application.storage.profiles.get_or_create("Ana").id

    def _generate_campaign_actions(self) -> list[list[Event]]:
        """Return actions that abandon each War in its last turn and leave a final War with no moves."""
        moves = [move for war in self.wars[1:] for move in (*list_moves(war)[:-1], "abandon", "next_war")]
        return [[parse_event(move)] for move in moves]

    def _generate_zones_actions(self) -> list[list[Event]]:
        """Return a bot game without its last move, padded to `scale` with adjustments that cancel out."""
        deck, other_deck = starter_set().decks
        dealer = Dealer(deck, other_deck, Random(self.seed), first=0)
        actions: list[Event] = [asdict(Toss(0))]
        while not dealer.game.outcome:
            move = sensible_bot(dealer.game, dealer.hand, dealer.random)
            dealer.apply(move)
            actions.append(asdict(move))
        padding = [
            build_recount_event(change)
            for _ in range(len(actions) * (self.scale - 1) // 2)
            for change in (1, -1)
        ]
        return [[action] for action in (*actions[:-1], *padding)]


def build_recount_event(change: int) -> Event:
    return {"kind": "recount", "seat": 0, "count": "hand", "change": change}


def _split_log_entries(database: Database) -> None:
    """Split each multi-event log entry into one entry per event, as keypad input produces."""
    database.execute(
        """CREATE TEMP TABLE split_log AS
        SELECT table_id, key + 1, hex(randomblob(8)), kind, json_array(value)
        FROM log, json_each(log.events)"""
    )
    database.execute("DELETE FROM log")
    database.execute("INSERT INTO log SELECT * FROM split_log")
