import os
import threading

import pytest

from kubecoroner.snapshot.cluster import client
from tests.snapshot.cluster.scripted import ScriptedCluster


@pytest.fixture
def api(tmp_path, monkeypatch):
    """A scripted API server, and a collector in this process that pauses only briefly."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(client, "_PAUSES", (0.01, 0.02))
    monkeypatch.setattr(client, "_OUTAGE_SECONDS", 0.3)
    with ScriptedCluster(tmp_path) as api:
        threading.Thread(target=api.serve_forever, args=(0.01,)).start()
        yield api
        api.closing.set()
        api.shutdown()
