from itertools import count

import pytest

from tests.snapshot.importers.inputs import write
from tests.support.dumps import Imported


@pytest.fixture
def imported(tmp_path):
    """Imports files, given by path and content, as one folder or else each by itself."""
    numbers = count()

    def run(files, *, as_folder=True, node_name=None):
        number = next(numbers)
        folder = write(tmp_path / str(number) / "ticket", files)
        paths = [folder] if as_folder else [folder / name for name in files]
        return Imported.of(paths, tmp_path / f"{number}.zip", node_name)

    return run
