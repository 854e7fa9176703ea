"""Tournaments, seasons and ratings."""
