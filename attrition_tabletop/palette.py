"""The colours shared by print and the companion."""

INK = "#22202b"
RED = "#b3262d"
OXBLOOD = "#6e1519"
NAVY = "#27415f"
SLATE = "#6f8aa6"
GOLD = "#e2a72e"
RIND = "#b9791a"
CHEESE = "#f6d673"
CREAM = "#fbf3dc"
GREEN = "#3f6b4f"
WHITE = "#ffffff"

# Colour identifies the army, so the four-colour deck uses a warm hue for Red and a cool one for Black.
ORANGE = "#d9640a"
BLUE = "#1d5bb0"
