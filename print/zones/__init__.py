"""Renders the Zones decks, zone cards and booklet."""
