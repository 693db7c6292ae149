"""The real kubectl, k9s and stern, for tests that need no cluster."""

import os

import pytest

from tests.lab import programs


def client(name):
    path = programs.client(name)
    if not path.exists():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{name} is not installed: run tests/lab/install.sh")
    return path
