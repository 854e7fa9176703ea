"""Measures the balance of a set, and reports it as text, JSON or HTML."""
