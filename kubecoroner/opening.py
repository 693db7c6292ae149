"""Opens whatever a ticket brought: a bundle, or anything that can be imported into one."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from kubecoroner.analysis.diagnosis.fleet import FleetReport, Unreadable
from kubecoroner.analysis.diagnosis.rules import Rulebook
from kubecoroner.analysis.diagnosis.silencing import Silence
from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.open_bundle import SMALL_BYTES, OpenBundle
from kubecoroner.analysis.workbench.workbench import Workbench
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.reader import NotABundleError

_MOST_SIDE_BY_SIDE = 6  # beyond that they wait for the interpreter


def open_or_import(path: Path, *, one_core: bool = False) -> OpenBundle:
    try:
        return OpenBundle(path, one_core=one_core)
    except NotABundleError:
        pass
    from kubecoroner.snapshot.bundle.writer import BundleWriter
    from kubecoroner.snapshot.importers import import_paths

    with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:
        with BundleWriter(Path(folder, path.resolve().name or "root")) as writer:
            written = writer.finish(import_paths([path], writer))
        return OpenBundle(written.path, one_core=one_core)


def by_name(paths: Sequence[Path]) -> dict[str, Path]:
    """Each bundle once, under its file name, or under its path where that is not enough."""
    distinct = {path.resolve(): path for path in reversed(paths)}
    uses = Counter(path.name for path in distinct.values())
    return {
        path.name if path.name and uses[path.name] == 1 else path.as_posix(): path
        for path in dict.fromkeys(paths)
        if distinct[path.resolve()] == path
    }


def analyze_fleet(
    paths: Sequence[Path], rulebook: Rulebook, silences: Sequence[Silence]
) -> FleetReport:
    """A bundle that cannot be read costs only itself."""
    named = by_name(paths)
    # Small bundles go fastest with a core each. Large ones need all the memory.
    side_by_side = all(path.is_file() and path.stat().st_size < SMALL_BYTES for path in paths)

    def analyze(name: str) -> Report | Unreadable:
        try:
            with open_or_import(named[name], one_core=side_by_side) as bundle:
                return bundle.report(rulebook, silences)
        except KubecoronerError as error:
            return Unreadable(name, str(error))

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_SIDE_BY_SIDE)) as pool:
        outcomes = dict(
            zip(named, (pool.map if side_by_side else map)(analyze, named), strict=True)
        )
    reports = {name: each for name, each in outcomes.items() if isinstance(each, Report)}
    unreadable = [each for each in outcomes.values() if isinstance(each, Unreadable)]
    if not reports:
        raise KubecoronerError("\n".join(each.error for each in unreadable))
    return FleetReport(reports, unreadable)


@contextmanager
def open_workbench(paths: Sequence[Path]) -> Iterator[Workbench]:
    with ExitStack() as stack:
        bundles = {n: stack.enter_context(open_or_import(p)) for n, p in by_name(paths).items()}
        yield stack.enter_context(closing(Workbench(bundles)))
