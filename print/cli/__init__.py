"""The print commands."""
