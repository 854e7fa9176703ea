"""Immutable values of the game: cards, turns, the Boneyard, notes and Combat Math."""
