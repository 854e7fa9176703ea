"""`attrition build-app`: builds the standalone app as a static site."""
