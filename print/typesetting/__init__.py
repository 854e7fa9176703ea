"""Text flow and pagination."""
