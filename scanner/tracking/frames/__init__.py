"""Stage 1: video frames to `Look` observations. No later stage processes images."""
