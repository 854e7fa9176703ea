"""Timings of every feature through each of its interfaces, at a typical input size and at ten times that."""
