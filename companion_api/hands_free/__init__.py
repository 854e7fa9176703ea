"""Hands-free play: a phone's camera frames become moves at a table."""
