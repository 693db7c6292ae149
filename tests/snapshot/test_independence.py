"""The collector runs at sites, and must not depend on the analyzer."""

import ast
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "snapshot"
ANALYZER = {"analysis", "queries", "case", "duckdb"}


def imported_names(path: Path) -> Iterator[str]:
    """Every part of every name that a module imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.alias):
            yield from node.name.split(".")
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from node.module.split(".")


def test_snapshot_imports_neither_analysis_nor_duckdb() -> None:
    imports = {(path, name) for path in SOURCE.rglob("*.py") for name in imported_names(path)}
    assert (SOURCE / "recorder.py", "polars") in imports
    assert [(path, name) for path, name in imports if name in ANALYZER] == []
