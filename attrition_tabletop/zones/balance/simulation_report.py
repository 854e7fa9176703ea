"""Formats simulation results as JSON data or as text."""

from collections.abc import Iterator, Sequence

from attrition_tabletop.zones.cards import Card, Deck
from attrition_tabletop.zones.game import Ending
from attrition_tabletop.zones.simulation import Tally, WinRecord


def _list_cards(deck: Deck) -> list[Card]:
    return [card for _, card in sorted(deck.cards.items()) if card.copies]


def summarize_record(record: WinRecord, key: object) -> dict[str, object]:
    return {
        "games": record.games[key],
        "wins": record.wins[key],
        "win_rate": record.get_win_rate(key),
        "interval": record.interval(key),
    }


def build_balance_report(tally: Tally, decks: Sequence[Deck]) -> dict[str, object]:
    return {
        "games": tally.games,
        "first_player_wins": tally.first_player_wins,
        "first_player_interval": tally.seats.interval(0),
        "mean_turns": tally.mean_turns,
        "turns": dict(sorted(tally.turns.items())),
        "empty_decks": tally.endings[Ending.EMPTY_DECK],
        "bot_wins": tally.bots.wins[0],
        "decks": {
            deck.name: {**summarize_record(tally.decks, deck.name), "free_text_share": deck.free_text_share}
            for deck in sorted(decks, key=lambda deck: deck.name)
        },
        "cards": [
            {
                "id": card.id,
                "name": card.name,
                "deck": card.deck,
                **summarize_record(tally.drawn, card.id),
                "when_played": summarize_record(tally.played, card.id),
                "resolved_by_players": bool(card.ability.unparsed_clauses),
            }
            for card in sorted(
                (card for deck in decks for card in _list_cards(deck)), key=lambda card: card.id
            )
        ],
    }


def format_rate(record: WinRecord, key: object) -> str:
    rate = record.get_win_rate(key)
    if rate is None:
        return "-"
    low, high = record.interval(key)
    return f"{100 * rate:.1f} % ±{50 * (high - low):.1f}"


def format_balance_report(
    tally: Tally, decks: Sequence[Deck], is_against_random: bool = False
) -> Iterator[str]:
    turns = sorted(tally.turns)
    turn_range = f"{turns[0]} to {turns[-1]} turns a player"
    yield f"{tally.games:,} games of {turn_range}, {tally.mean_turns:.1f} on average."
    yield f"The first player wins {format_rate(tally.seats, 0)}."
    if is_against_random:
        yield f"The sensible bot wins {format_rate(tally.bots, 0)} against random play."
    if empty_deck_count := tally.endings[Ending.EMPTY_DECK]:
        yield f"An empty deck ends {empty_deck_count:,} of them."
    name_width = max(len(card.name) for deck in decks for card in _list_cards(deck)) + 2
    for deck in sorted(decks, key=lambda deck: deck.name):
        yield ""
        yield f"{deck.name} wins {format_rate(tally.decks, deck.name)}"
        yield f"  {100 * deck.free_text_share:.0f} % of its cards have text that the bots cannot run."
        yield f"  {'id':>3}  {'card':<{name_width}}{'wins if drawn':>14}{'wins if played':>16}{'played':>8}"
        for card in sorted(_list_cards(deck), key=lambda card: -(tally.drawn.get_win_rate(card.id) or 0)):
            name = card.name + (" *" if card.ability.unparsed_clauses else "")
            played_fraction = tally.played.games[card.id] / max(tally.drawn.games[card.id], 1)
            rates = f"{format_rate(tally.drawn, card.id):>14}{format_rate(tally.played, card.id):>16}"
            yield f"  {card.id:>3}  {name:<{name_width}}{rates}{100 * played_fraction:>6.0f} %"
    yield ""
    yield "± is the 95 % interval. `played` is of the games in which the card was drawn."
    if any(card.ability.unparsed_clauses for deck in decks for card in _list_cards(deck)):
        yield "* has text that the players resolve. The bots play without that text."
