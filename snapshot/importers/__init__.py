"""Evidence from other tools' dumps, loose files and pasted text."""

from kubecoroner.snapshot.importers.importing import import_paths

__all__ = ["import_paths"]
