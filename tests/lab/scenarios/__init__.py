"""Clusters worth recording. Each module here is one, and is found by being here.

One that has a function `while_recording(lab)` is captured by `record`, not by `collect`.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol, cast

from tests.lab import programs
from tests.lab.cluster import Lab


class Scenario(Protocol):
    NOTE: str
    """What the person at the site would say. It goes into the bundle, and gives nothing away."""

    OPTIONS: dict[str, Any]
    """The arguments of the `Lab` that the scenario needs."""

    WITH_NODE: bool
    """Whether its sample holds the real node's evidence as well as the cluster's."""

    def plant(self, lab: Lab) -> None:
        """Build the scenario, and return when all of its evidence is there."""


def names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]


def load(name: str) -> Scenario:
    return cast(Scenario, importlib.import_module(f"{__name__}.{name.replace('-', '_')}"))


def unavailable(name: str) -> str | None:
    """Say why the scenario cannot run on this machine, or None if it can."""
    return programs.unavailable(load(name).OPTIONS.get("yurthub"))


@contextmanager
def planted(name: str, **overrides: Any) -> Iterator[Lab]:
    """A running lab with the scenario in it."""
    scenario = load(name)
    with Lab(**scenario.OPTIONS | overrides) as lab:
        scenario.plant(lab)
        yield lab
