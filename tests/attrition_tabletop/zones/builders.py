"""Builders of cards, game states and sheets."""

import csv
import io

from attrition_tabletop.zones.abilities import build_glossary, parse_ability
from attrition_tabletop.zones.cards import Card, CardType, Deck
from attrition_tabletop.zones.engine.pieces import put_into_play
from attrition_tabletop.zones.game import new_game
from attrition_tabletop.zones.moves import OpeningHand, Toss
from attrition_tabletop.zones.referee import apply
from attrition_tabletop.zones.sheet import STARTER_SHEET, parse_sheet, starter_set


def create_card(id, type, ability="", cost=1, attack=0, health=0):
    type = CardType(type)
    return Card(
        id,
        f"{type.title()} {id}",
        type,
        cost,
        attack,
        health,
        parse_ability(ability, type, glossary=build_glossary([ability])),
        copies=4,
    )


def create_unit(attack, health, ability="", id=1, cost=1):
    return create_card(id, "unit", ability, cost, attack, health)


def apply_moves(game, *moves):
    for move in moves:
        game = apply(game, move)
    return game


def start_game(first=0, rules=None):
    """Return the first turn of a game between the starter decks."""
    game = new_game(*starter_set().decks, rules, names=("Ana", "Ben"))
    return apply_moves(game, Toss(first), OpeningHand(0), OpeningHand(1))


def create_game(*cards, supply=5, rules=None):
    """Return Ana's second turn, with `cards` in both decks and `supply` ready for both players."""
    game = start_game(rules=rules)
    game.turn = 3
    for player in game.players:
        player.cards = Deck("Test", {card.id: card for card in cards})
        player.supply = player.ready_supply = supply
    return game


def add_piece(game, seat, card, zone=None, ready=True):
    """Return a copy of `game` with `card` in play. Pieces are numbered from 1 in the order of the calls."""
    game = game.copy()
    player = game.players[seat]
    player.cards = Deck("Test", {**player.cards.cards, card.id: card})
    piece = put_into_play(game, seat, card, zone)
    piece.is_ready, piece.entry_turn = ready, 0
    return game


def create_duel(attacker, defender, *cards, ready=True):
    """Return a game with Ana's piece 1 in staging and Ben's piece 2 in zone 0."""
    return add_piece(add_piece(create_game(*cards), 0, attacker), 1, defender, zone=0, ready=ready)


def read_starter_rows():
    return list(csv.reader(io.StringIO(STARTER_SHEET.read_text(encoding="utf-8"))))


def build_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def edit_starter_sheet(**cells):
    """Return the starter sheet as CSV, with `cells` replaced in row 4 (Wire Cutter)."""
    rows = read_starter_rows()
    for column, text in cells.items():
        rows[3][rows[0].index(column)] = text
    return build_csv(rows)


EXTREME_ABILITIES = {
    "unit": [
        "On Attack: ready this unit",
        "On Defend: return the attacker to its owner's hand",
        "On Death: deal 1 damage to each unit. On Play: draw 2 cards",
        "On Capture: send a unit back to staging",
        "Each Turn: destroy a unit",
        "On Attack: exhaust the defender and deal 1 damage to a unit",
        "Taunt, Divine Shield, Reborn",
        "Haste, Vigilance. Other friendly units get +1/+1.",
        "Battlecry: each player discards a card at random. Deathrattle: summon two 1/1 Rats.",
        "Whenever another unit dies, you may return a card from your discard pile to your hand.",
        "Stealth. Exhaust, discard a card: move this unit to an empty zone.",
        "At the end of your turn, scry 2. This costs 1 less for each zone you hold.",
    ],
    "action": [
        "Return each unit to its owner's hand",
        "Ready 9 supply. Draw 3 cards",
        "Score 1 point",
        "Dance",
        "Search your deck for a unit and put it into play.",
        "Look at the top 3 cards of your deck. Put one into your hand and discard the rest.",
        "Choose one: exile up to two units; or destroy an item or territory.",
        "Gain control of an enemy unit until end of turn. Shuffle a friendly unit into your deck.",
        "Put the top card of your deck into your supply. Destroy 1 enemy supply.",
    ],
    "territory": [
        "-2 health",
        "On Defend: destroy this unit",
        "On Capture: ready it",
        "Units attacking this zone get -1/-1",
    ],
    "item": [
        "Ready a unit",
        "Each Turn: a unit gets -1/-1 permanently",
        "Equipped unit gets +1/+1 and has First strike",
    ],
    "counter": [
        "Send the defender back to staging",
        "Destroy the attacker",
        "Swap the defender with a unit in your staging zone. If the attacker dies, draw a card.",
        "Return a unit to its owner's hand",
    ],
}


def create_extreme_decks(random):
    header, *rows = read_starter_rows()
    rows = [[*row[:6], random.choice(EXTREME_ABILITIES[row[2]]), *row[7:]] for row in rows]
    return parse_sheet(build_csv([header, *rows])).card_set().decks
