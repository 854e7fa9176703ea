"""Drawing code shared by the documents."""
