"""The table engine: the event log, undo and broadcasting."""
