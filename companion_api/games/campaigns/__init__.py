"""Attrition for two players: Campaigns of three Wars."""
