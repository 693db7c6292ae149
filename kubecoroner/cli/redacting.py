"""The redactor that a command's options ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kubecoroner.cli.output import warn
from kubecoroner.snapshot.redact.own_patterns import read_patterns
from kubecoroner.snapshot.redact.redactor import Redactor


@contextmanager
def redacting(
    patterns: list[str] | None, files: list[Path] | None, no_redact: bool = False
) -> Iterator[Redactor]:
    """Refuses a bad pattern before the work, and after it warns of what may have stayed."""
    redactor = Redactor(read_patterns(patterns or (), files or ()), built_in=not no_redact)
    yield redactor
    for name in redactor.unmatched_patterns:
        warn(f"Nothing matched {name}.")
