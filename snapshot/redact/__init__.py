"""Removal of credentials, before anything reaches the disk."""
