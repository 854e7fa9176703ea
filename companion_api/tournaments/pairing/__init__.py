"""Pairing of one round, for each format. The functions are pure."""
