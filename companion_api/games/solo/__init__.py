"""Solo Campaigns against the commanders, with real or virtual cards, and their story pages."""
