"""Monte Carlo simulation of Wars and Campaigns between strategies."""

from attrition_tabletop.simulation.simulator import play_out, simulate

__all__ = ["play_out", "simulate"]
