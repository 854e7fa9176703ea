"""Image to cards: propose index poses, classify them, decode marks and group the results."""
