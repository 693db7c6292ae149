"""The `lab` fixture: a real cluster, shared by the tests that ask for the same one.

    def test_bare(lab): ...                        # an empty cluster

    @pytest.mark.lab("healthy")                    # a scenario's name, or a module shaped like one
    @pytest.mark.lab("healthy", version="1.18")    # keywords override the scenario's OPTIONS
    @pytest.mark.lab("healthy", destructive=True)  # runs last on its lab, which is then discarded
    @pytest.mark.parametrize("lab", VERSIONS, indirect=True)  # once on each version

Marks add up, so a test can refine its module's. A test that is not destructive must leave
the lab fit for the others, whatever their order.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

import pytest

from tests.lab import Lab, scenarios, unavailable
from tests.lab.settings import Settings


@dataclass(frozen=True)
class WantedLab:
    """What a test asks for. Tests whose wishes are equal share a lab."""

    scenario: scenarios.Scenario | None
    settings: Settings
    destructive: bool = field(compare=False)

    @classmethod
    def by(cls, item: pytest.Item) -> "WantedLab":
        scenario = None
        options: dict[str, Any] = {}
        for mark in reversed(list(item.iter_markers("lab"))):  # the closest wins
            scenario = mark.args[0] if mark.args else scenario
            options |= mark.kwargs
        if hasattr(item, "callspec") and "lab" in item.callspec.params:
            options["version"] = item.callspec.params["lab"]
        if isinstance(scenario, str):
            scenario = scenarios.load(scenario)
        destructive = options.pop("destructive", False)
        defaults = scenario.OPTIONS if scenario else {}
        return cls(scenario, Settings(**defaults | options), destructive)


class LabHolder:
    """Keeps the one lab that a process may have, until another is wanted."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._current: tuple[WantedLab, Lab] | None = None
        self._failed: list[WantedLab] = []

    def get(self, wanted: WantedLab) -> Lab:
        if wanted in self._failed:  # each further try would wait out the same timeout
            pytest.fail("this lab did not start for an earlier test", pytrace=False)
        if self._current is None or self._current[0] != wanted:
            self.discard()
            self._current = wanted, self._start(wanted)
        return self._current[1]

    def discard(self) -> None:
        self._current = None
        self._cleanup.close()

    def _start(self, wanted: WantedLab) -> Lab:
        try:
            lab = self._cleanup.enter_context(Lab(**vars(wanted.settings)))
            if wanted.scenario:
                wanted.scenario.plant(lab)
        except Exception:
            self._failed.append(wanted)
            raise
        return lab


@pytest.fixture(scope="session")
def lab_holder() -> Iterator[LabHolder]:
    holder = LabHolder()
    yield holder
    holder.discard()


@pytest.fixture
def lab(request: pytest.FixtureRequest, lab_holder: LabHolder) -> Iterator[Lab]:
    wanted = WantedLab.by(request.node)
    yield lab_holder.get(wanted)
    if wanted.destructive:
        lab_holder.discard()


def pytest_itemcollected(item: pytest.Item) -> None:
    if _uses_lab(item):
        item.add_marker("lab")


@pytest.hookimpl(trylast=True)  # after pytest's own reordering
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The quick tests first, then each lab's tests together."""
    labs: list[WantedLab] = []

    def turn(item: pytest.Item) -> tuple[int, bool]:
        if not _uses_lab(item):
            return -1, False
        wanted = WantedLab.by(item)
        if wanted not in labs:
            labs.append(wanted)
        return labs.index(wanted), wanted.destructive

    items.sort(key=turn)


def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("lab") and (reason := unavailable()):
        if os.environ.get("CI"):
            pytest.fail(f"CI must run the lab tests, but {reason}", pytrace=False)
        pytest.skip(reason)


def _uses_lab(item: pytest.Item) -> bool:
    return "lab" in getattr(item, "fixturenames", ())
