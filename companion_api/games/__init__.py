"""Adapters that connect each game's rules to the table engine."""
