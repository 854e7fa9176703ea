"""Page geometry, computed without drawing."""
