"""The commands that read photos and videos."""
