"""Opens whatever a ticket brought: a bundle, or anything that can be imported into one."""

import tempfile
from pathlib import Path

from kubecoroner.analysis.open_bundle import OpenBundle
from kubecoroner.snapshot.bundle.reader import NotABundleError


def open_or_import(path: Path) -> OpenBundle:
    try:
        return OpenBundle(path)
    except NotABundleError:
        pass
    from kubecoroner.snapshot.bundle.writer import BundleWriter
    from kubecoroner.snapshot.importers import import_paths

    with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:
        with BundleWriter(Path(folder, path.resolve().name or "root")) as writer:
            written = writer.finish(import_paths([path], writer))
        return OpenBundle(written.path)
