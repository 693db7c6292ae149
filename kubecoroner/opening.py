"""Opens a bundle, or anything that can be imported into one."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from kubecoroner.analysis.database.additions import NO_ADDITIONS, Additions
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.workbench.workbench import Workbench
from kubecoroner.moments import Moment
from kubecoroner.snapshot.bundle.reader import NotABundleError


def open_or_import(path: Path, *, concurrency: int = 1, at: Moment | None = None) -> OpenBundle:
    try:
        return OpenBundle(path, concurrency=concurrency, at=at)
    except NotABundleError:
        pass
    from kubecoroner.snapshot.bundle.writer import BundleWriter
    from kubecoroner.snapshot.importers import import_paths

    with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:
        with BundleWriter(Path(folder, path.resolve().name or "root")) as writer:
            written = writer.finish(import_paths([path], writer))
        return OpenBundle(written.path, concurrency=concurrency, at=at)


def real_path(path: Path) -> Path:
    """Path.resolve raises on a loop of links, which opening reports better."""
    return Path(os.path.realpath(path))


def by_name(paths: Sequence[Path]) -> dict[str, Path]:
    """Each bundle once, under its file name, or under its path where that is not enough."""
    distinct = {real_path(path): path for path in reversed(paths)}
    uses = Counter(path.name for path in distinct.values())
    return {
        path.name if path.name and uses[path.name] == 1 else path.as_posix(): path
        for path in dict.fromkeys(paths)
        if distinct[real_path(path)] == path
    }


@contextmanager
def open_workbench(
    paths: Sequence[Path], additions: Additions = NO_ADDITIONS, at: Moment | None = None
) -> Iterator[Workbench]:
    with ExitStack() as stack:
        named = by_name(paths).items()
        bundles = {name: stack.enter_context(open_or_import(path, at=at)) for name, path in named}
        yield stack.enter_context(closing(Workbench(bundles, additions)))
