"""The rules text for the booklet and the page, and an example combat that the referee computes."""

from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from attrition_tabletop.messages import format_count
from attrition_tabletop.zones.engine.pieces import put_into_play
from attrition_tabletop.zones.game import Game, Piece, new_game
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.moves import Attack, Defend, Move, Play
from attrition_tabletop.zones.referee import apply
from attrition_tabletop.zones.sheet import starter_set


def render_rules_markdown(rules: HouseRules) -> str:
    """Return the rules, with the values of `rules`. Each image URL names a figure of the booklet."""
    values = {
        name: format_count(value, "point") if "points" in name else value
        for name, value in asdict(rules).items()
    }
    return Path(__file__).with_name("quick_start.md").read_text(encoding="utf-8").format(**values)


class CombatExampleStep(NamedTuple):
    title: str
    game: Game
    attacker: Piece
    defender: Piece


EXAMPLE_COMBAT_INTRODUCTION = (
    "Ana has a Wire Cutter and a Musketeer of Meaux ready in staging. "
    "Ben has a ready Hole Inspector in the Market, and one ready supply."
)


def build_example_combat() -> list[CombatExampleStep]:
    """Return the game after each step of the example. A unit that is absent from it has died."""
    cards = {card.name: card for card in starter_set().cards}
    affineurs, guild = starter_set().decks
    game = new_game(affineurs, guild, names=("Ana", "Ben"))
    game.first, game.turn = 0, 7
    units = [
        put_into_play(game, seat, cards[name], zone)
        for name, seat, zone in (
            ("Wire Cutter", 0, None),
            ("Musketeer of Meaux", 0, None),
            ("Hole Inspector", 1, 1),
        )
    ]
    for unit in units:
        unit.is_ready = True
    game.players[1].supply, game.players[1].ready_supply = 3, 1
    steps: tuple[tuple[str, int, Move], ...] = (
        ("Abilities.", 0, Attack(1, zone=1)),
        ("Counters.", 0, Play(cards["Thick Rind"].id)),
        ("Ben retaliates.", 0, Defend(retaliate=True)),
        ("A second attack.", 1, Attack(2, zone=1)),
        ("Exhausted, it cannot retaliate.", 1, Defend(retaliate=False)),
    )
    scenes = []
    for title, attacker_index, move in steps:
        game = apply(game, move)
        scenes.append(CombatExampleStep(title, game, units[attacker_index], units[2]))
    return scenes
