"""The bundle format: its tables, its manifest, and how it is written and read."""
