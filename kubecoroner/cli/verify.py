"""`verify`: checks a bundle for damage and for extra files."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from kubecoroner.cli import output
from kubecoroner.cli.options import Bundle, Identity
from kubecoroner.terminal import one_line
from kubecoroner.wording import counted, format_size

if TYPE_CHECKING:
    from kubecoroner.snapshot.bundle.reader import Examination

commands = typer.Typer()


@commands.command()
def verify(bundle: Bundle, identity: Identity = None) -> None:
    """Check a bundle's checksums and tables. Exits with 1 if it is damaged."""
    from kubecoroner.snapshot.bundle.reader import DamagedError, sha256_of

    try:
        found = _examine_in_full(bundle)
        rows, damaged = list(_members(found)), bool(found.damage)
    except DamagedError as error:
        rows, damaged = [("DAMAGED", problem) for problem in error.problems], True
    if bundle.is_file():
        rows.append(("SHA-256", sha256_of(bundle)))
    verdict = "is damaged. Ask for it again." if damaged else "is intact."
    with output.stdout() as out:
        out.writelines(f"{label:9}{one_line(text)}\n" for label, text in rows)
        out.write(one_line(f"{bundle} {verdict}") + "\n")
    if damaged:
        raise typer.Exit(1)


def _examine_in_full(bundle: Path) -> "Examination":
    import tempfile

    from kubecoroner.analysis.database.validation import content_problems
    from kubecoroner.snapshot.bundle.reader import examine

    with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:
        found = examine(bundle, Path(folder))
        intact = tuple(table for table in found.manifest.tables if table not in found.damage)
        found.damage.update(content_problems(Path(folder), intact))
    return found


def _members(found: "Examination") -> Iterator[tuple[str, str]]:
    for table in found.manifest.tables:
        if table in found.damage:
            yield "DAMAGED", f"{table.member} {found.damage[table]}"
        else:
            member = found.manifest.members[table.member]
            yield "ok", f"{table.member}: {counted(member.rows, 'row')}, {format_size(member.size)}"
    for name in found.extras:
        yield "extra", f"{name}: not part of the bundle, so not checked"
