"""Helpers that create a Zones table and its events through the API."""

from dataclasses import asdict

from attrition_tabletop.zones.moves import OpeningHand, Toss
from benchmarks.support.table_client import TableClient


def create_setup(*decks, **fields):
    decks = decks or ("Affineurs", "alpine guild")
    return {
        "players": [{"name": name, "deck": deck} for name, deck in zip(("Ana", "Ben"), decks, strict=True)],
        **fields,
    }


def start_table(client, *decks, **fields):
    seat = TableClient(
        client, client.post("/zones", json=create_setup(*decks, **fields)).raise_for_status().json()
    )
    return seat.apply_action(*map(asdict, (Toss(0), OpeningHand(0), OpeningHand(1))))


def create_transfer(seat, card, to):
    return {"kind": "transfer", "seat": seat, "card": card, "source": "deck", "to": to}
