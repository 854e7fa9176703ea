"""Models, limits, errors and ports that every layer shares."""
