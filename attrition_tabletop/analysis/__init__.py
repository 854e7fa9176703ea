"""Analysis of a War from its public information."""
