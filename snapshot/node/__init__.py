"""Evidence from nodes: one shell script gathers it, wherever that runs."""
