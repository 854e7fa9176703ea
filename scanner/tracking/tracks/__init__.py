"""Stage 2: observations to tracks."""
