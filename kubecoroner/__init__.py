"""Forensics for Kubernetes.

    with kubecoroner.open("site.zip") as case:
        case.sql("select name from nodes where not ready")
        case.findings()

What this module exports is the whole Python API. Every submodule is private.
"""

from collections.abc import Iterable
from datetime import datetime
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING

from kubecoroner.errors import KubecoronerError
from kubecoroner.version import __version__ as __version__

if TYPE_CHECKING:
    from kubecoroner.analysis.findings import Evidence, Finding, Incident, Ref, Report
    from kubecoroner.case import Case

__all__ = ["Case", "Evidence", "Finding", "Incident", "KubecoronerError", "Ref", "Report", "open"]


def open(
    path: str | PathLike[str],
    *,
    identity: str | PathLike[str] | Iterable[str | PathLike[str]] | None = None,
    at: datetime | None = None,
) -> "Case":
    """Open a bundle, or anything that `import` takes. Raises KubecoronerError if it cannot.

    `identity` is a private key's file, or several, for an encrypted bundle. The default is the
    variable KUBECORONER_IDENTITY. `at` shows the cluster as it was then; without a zone it is UTC.
    """
    from kubecoroner.case import Case

    return Case(path, identity=identity, at=at)


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command line does not pay for DuckDB and polars.
    if name not in __all__:
        raise AttributeError(f"module 'kubecoroner' has no attribute {name!r}")
    module = "kubecoroner.case" if name == "Case" else "kubecoroner.analysis.findings"
    return getattr(import_module(module), name)
