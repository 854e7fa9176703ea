"""Seeded scenarios, each with its own War, play style and camera."""

import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from attrition_tabletop.campaign import Campaign, Orders
from attrition_tabletop.core.cards import RED
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.notation import read_war
from attrition_tabletop.war import Phase, War
from benchmarks.synthetic import decks
from benchmarks.synthetic.habits import HabitSimulator
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import PlayerSimulator, simulate_play
from benchmarks.synthetic.scene import Scenario

_NEW_WAR = War()


def _get_data_directory() -> Path | None:
    directory = os.environ.get("ATTRITION_TEST_DATA")
    return Path(directory) if directory else None


@cache
def _load_records(data_directory: Path) -> list[str]:
    lines = (data_directory / "reference" / "wars.jsonl").read_text(encoding="utf-8").splitlines()
    return ["\n".join(json.loads(line)["record"]) for line in lines]


def deal_war(random: Random, initial_war: War = _NEW_WAR) -> War:
    dealer = Dealer.shuffled(random, initial_war)
    while (phase := dealer.war.phase) is not Phase.OVER:
        if phase is Phase.CHALLENGE:
            random.choice([dealer.challenge, dealer.concede])()
        else:
            dealer.battle() if phase is Phase.BATTLE else dealer.clash()
    return dealer.war


def create_scenario(seed: int) -> tuple[Scenario, PlayStyle, Random]:
    """Use a reference War if ATTRITION_TEST_DATA is set, and a dealt one otherwise."""
    random, data_directory = Random(seed), _get_data_directory()
    style = PlayStyle.create_random(random)
    records = _load_records(data_directory) if data_directory else None
    war = read_war(records[seed % len(records)]) if records else deal_war(random)
    return simulate_play(war, style, random), style, random


def create_campaign(
    seed: int, war_count: int = 3, is_filmed: bool = False
) -> tuple[Scenario, PlayStyle, Random]:
    """Deal Wars that are played with every habit. A third of the Campaigns have Limited Reserves."""
    random, wars = Random(seed), []
    style = PlayStyle.create_random(random).with_habits()
    if is_filmed:
        style = replace(style, held_up=0.05, brief=0.05)
    swaps = [random.random() < 0.3 for _ in range(war_count - 1)]
    campaign, side = Campaign(Orders(limited_reserves=seed % 3 == 0)), RED
    for is_swapped in (False, *swaps):
        side = side.enemy if is_swapped else side
        wars.append(deal_war(random, campaign.next_war(side)))
        campaign = campaign.after(wars[-1], side)
    return PlayerSimulator(style, random, (1280, 720)).play_wars(wars, swaps), style, random


def create_layout(seed: int) -> tuple[Scenario, PlayStyle, Random]:
    """Lay out a few cards and slide them about. No turn is played."""
    random = Random(seed)
    style = PlayStyle.create_random(random)
    table = PlayerSimulator(style, random, (1280, 720))
    HabitSimulator(table).lay_out_and_slide()
    scenario = table.play_wars([_NEW_WAR])
    # Half of the videos end while the cards are still on the table.
    scenario.duration -= random.choice([0, 3])
    return scenario, style, random


def select_faces(seed: int) -> decks.Faces:
    """Return a photographed deck, with two indices for odd seeds, or the printed deck without test data."""
    if (data_directory := _get_data_directory()) is None:
        return decks.render_printed_deck()
    faces = decks.load_photographed_deck(data_directory)
    return decks.remove_extra_indices(faces) if seed % 2 else faces
