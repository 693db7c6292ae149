"""Builds the offline kit: `make kit`."""
