import pytest

from tests.support.dumps import real_dump  # noqa: F401
from tests.support.site import Site


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site.zip")
