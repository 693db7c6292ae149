"""Evidence from a live API server."""
