"""Analyzes many bundles, side by side where they are small."""

import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path

from kubecoroner.analysis.database import memory
from kubecoroner.analysis.database.open_bundle import SMALL_BYTES, OpenBundle
from kubecoroner.analysis.database.threads import map_or_interrupt
from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.fleet import FleetReport, Unreadable
from kubecoroner.analysis.diagnosis.rulebook import Rulebook
from kubecoroner.analysis.diagnosis.silencing import Silence
from kubecoroner.analysis.findings import Report
from kubecoroner.errors import KubecoronerError
from kubecoroner.moments import Moment
from kubecoroner.opening import by_name, open_or_import

_MAX_CONCURRENCY = 6  # beyond that they wait for the interpreter


def analyze_fleet(
    paths: Sequence[Path], rulebook: Rulebook, silences: Sequence[Silence], at: Moment | None = None
) -> FleetReport:
    """If one bundle cannot be read, the others are still analyzed."""
    named = by_name(paths)
    at_once = min(os.cpu_count() or 1, memory.small_sites_that_fit(), _MAX_CONCURRENCY)
    if not all(map(_is_small, paths)):
        at_once = 1  # a large one needs all the memory, and can use all the cores
    open_bundles = _OpenBundles()

    def analyze(name: str) -> Report | Unreadable:
        try:
            with (
                open_or_import(named[name], concurrency=at_once, at=at) as bundle,
                open_bundles.holding(bundle),
            ):
                return diagnose(bundle, rulebook, silences)
        except KubecoronerError as error:
            return Unreadable(name, str(error))

    if at_once == 1:  # on this thread, where Ctrl-C also stops a long import
        outcomes = [analyze(name) for name in named]
    else:
        context = copy_context()  # it holds the keys of --identity
        with ThreadPoolExecutor(at_once) as pool:
            outcomes = map_or_interrupt(
                pool, lambda name: context.copy().run(analyze, name), named, open_bundles.interrupt
            )
    by_site = zip(named, outcomes, strict=True)
    reports = {name: each for name, each in by_site if isinstance(each, Report)}
    unreadable = [each for each in outcomes if isinstance(each, Unreadable)]
    if not reports:
        raise KubecoronerError("\n".join(each.error for each in unreadable))
    return FleetReport(reports, unreadable)


def _is_small(path: Path) -> bool:
    try:
        return not path.is_dir() and path.stat().st_size < SMALL_BYTES
    except OSError:
        return True  # opening it says what is wrong


class _OpenBundles:
    """The bundles that are being analyzed. None is closed while it is interrupted."""

    def __init__(self) -> None:
        self._bundles: set[OpenBundle] = set()
        self._lock = threading.Lock()

    @contextmanager
    def holding(self, bundle: OpenBundle) -> Iterator[None]:
        with self._lock:
            self._bundles.add(bundle)
        try:
            yield
        finally:
            with self._lock:
                self._bundles.remove(bundle)

    def interrupt(self) -> None:
        with self._lock:
            for bundle in self._bundles:
                bundle.interrupt()
