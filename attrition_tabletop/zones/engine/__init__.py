"""Resolves effects and combat. The referee validates a move before it calls this package."""
