"""Stage 3: tracks to the moves of a War, and to questions where they are ambiguous."""
