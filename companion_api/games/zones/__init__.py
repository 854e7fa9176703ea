"""The companion's adapter for Zones."""
