import json
from datetime import timedelta

import pytest

from kubecoroner.snapshot.bundle.schema import ApiObject
from kubecoroner.snapshot.record.versions import Versions
from tests.support import objects as o


def seen(versions, item, minutes_ago=0, how="modified"):
    group = item["apiVersion"].rpartition("/")[0]
    row = ApiObject(group, "v1", item["kind"], "", "it", None, None, json.dumps(item))
    return versions.seen(row, how, o.NOW - timedelta(minutes=minutes_ago))


def node(status, heartbeat):
    ready = o.condition("Ready", status) | {"lastHeartbeatTime": o.ago(heartbeat)}
    return o.node(ready=ready, metadata={"resourceVersion": str(heartbeat)})


def lease(renewed, holder="a"):
    return o.resource("Lease", "it", spec={"holderIdentity": holder, "renewTime": o.ago(renewed)})


@pytest.mark.parametrize(
    ("first", "second", "is_a_change"),
    [
        (node(True, 5), node(True, 4), False),
        (node(True, 5), node(False, 4), True),
        (lease(5), lease(4), False),
        (lease(5), lease(4, "b"), True),
        (o.pod("a/b"), o.pod("a/b", metadata={"deletionTimestamp": o.ago(1)}), True),
    ],
)
def test_a_heartbeat_is_no_change(first, second, is_a_change):
    versions = Versions()
    assert seen(versions, first)
    assert bool(seen(versions, second)) == is_a_change


def test_a_lease_is_stored_with_its_time_only_while_it_is_silent():
    versions = Versions()
    assert "renewTime" not in seen(versions, lease(5), 5).json
    seen(versions, lease(4), 4)
    assert list(versions.fallen_silent(o.NOW - timedelta(minutes=3.9))) == []
    [last] = versions.fallen_silent(o.NOW - timedelta(minutes=3))
    assert o.ago(4) in last.json
    assert seen(versions, lease(4), how="listed") is None
    assert "renewTime" not in seen(versions, lease(0)).json
