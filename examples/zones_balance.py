"""Compare the Affineurs' simulated win rate for two values of the Cellar Mouse's health."""

from dataclasses import replace

from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.sheet import starter_set
from attrition_tabletop.zones.simulation import simulate

for health in (1, 4):
    cards = starter_set().cards
    card_set = CardSet(tuple(replace(card, health=health) if card.id == 1 else card for card in cards))
    tally = simulate(card_set.decks, games=100)
    low, high = tally.decks.interval("Affineurs")
    print(f"With {health} health, the Affineurs win {low:.0%} to {high:.0%} of their games.")
