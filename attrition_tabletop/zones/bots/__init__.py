"""Players for simulation. A bot receives only the public game state and its own hand."""

from attrition_tabletop.zones.bots.policies import BOTS, Bot, random_bot, sensible_bot

__all__ = ["BOTS", "Bot", "random_bot", "sensible_bot"]
