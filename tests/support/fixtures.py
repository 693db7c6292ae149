import gc
import pickle
from functools import cache

import pytest

from kubecoroner.analysis.findings import Evidence, located, locator_of
from tests.support.command import SAMPLES
from tests.support.dumps import Imported, real_dump  # noqa: F401
from tests.support.site import Site


def pytest_collection_finish():
    """The search for garbage among all that is loaded would take a fifteenth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site.zip")


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """The file of a name, which `make` writes unless some worker of this run already has."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def file(name, make):
        if not (shared / name).exists():
            unfinished = tmp_path_factory.mktemp("unfinished") / name
            make(unfinished)
            unfinished.replace(shared / name)
        return shared / name

    return file


@pytest.fixture(scope="session")
def sample_report(made_once):
    """The report of a sample bundle, by its name."""

    @cache
    def report(name):
        def analyze(path):
            with path.open("wb") as file:
                pickler = pickle.Pickler(file)
                pickler.dispatch_table = {Evidence: _with_its_locator}
                pickler.dump(Imported(SAMPLES / f"{name}.zip").report)

        return pickle.loads(made_once(f"{name}.pickle", analyze).read_bytes())

    return report


def _with_its_locator(piece):
    """It is no field, so pickle would leave it out."""
    return _evidence, (piece.source, piece.detail, locator_of(piece))


def _evidence(source, detail, locator):
    return located(Evidence(source, detail), locator)
