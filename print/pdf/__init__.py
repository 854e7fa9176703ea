"""PDF primitives."""
