"""Watches a cluster, and keeps its recent history on disk until a bundle is wanted."""
