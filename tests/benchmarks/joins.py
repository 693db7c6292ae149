"""Faults that are many and all different, so that a rule could compare each with each."""

import json

from tests.benchmarks.importing import html_beside_text
from tests.benchmarks.measuring import PRODUCT, Row, costs
from tests.support import objects as make
from tests.support.site import Site

MANY = 2000


def joins(folder):
    for work, rule, furnish in (
        ("Services that select nothing", "service/selector-matches-nothing", _selects_nothing),
        ("Pending pods that each name a node", "scheduling/unschedulable", _names_a_node),
        ("Pending pods of different sizes, and as many nodes", "scheduling/", _too_large),
        ("repeating errors, and as many root causes", "log/repeating-errors", _repeats_an_error),
    ):
        bundles = (_bundle(folder / f"{size}.zip", furnish, size) for size in (MANY, MANY // 10))
        many, tenth = costs(*([PRODUCT, "analyze", each, "--format=json"] for each in bundles))
        findings = json.loads(many.output)["findings"]
        assert sum(each["rule"].startswith(rule) for each in findings) == MANY
        ratio = many.seconds / tenth.seconds
        beside, result = f"a tenth: {tenth}", f"{ratio:.1f}x the tenth"
        yield Row(f"`analyze`, {MANY:,} {work}", many, beside, result, "12x", ratio <= 12)


def html(folder):
    yield html_beside_text("100 failing workloads", _bundle(folder / "100.zip", _crashes, 100))


def _bundle(path, furnish, count):
    site = Site(path)
    site.add(make.node())
    for number in range(count):
        furnish(site, number)
    return site.write()


def _name(number):
    """Without digits, which would make the errors of all of them one pattern."""
    return "".join("bcdfghjklm"[int(digit)] for digit in f"{number:04}")


def _selects_nothing(site, number):
    owner = make.workload("Deployment", f"shop/app-{_name(number)}")
    service = make.service(f"shop/old-{_name(number)}")
    site.add(owner, make.pod_of(owner), service, make.endpoint_slice(make.path_of(service)))


def _names_a_node(site, number):
    host = f"edge-{number}"
    site.add(make.node(host, spec={"taints": [make.taint("draining")]}))
    spec = {"nodeSelector": {"kubernetes.io/hostname": host}}
    site.add(make.unscheduled(f"shop/app-{number}", spec=spec))


def _too_large(site, number):
    site.add(make.node(f"edge-{number}", status={"allocatable": {"cpu": f"{4000 + number}m"}}))
    resources = {"requests": {"cpu": f"{5000 + MANY + number}m"}}
    spec = {"containers": [make.container(resources=resources)]}
    site.add(make.unscheduled(f"shop/app-{number}", spec=spec))


def _crashes(site, number):
    owner = make.workload("Deployment", f"shop/app-{_name(number)}", ready=0)
    pod = make.pod_of(owner, make.status(make.waiting("CrashLoopBackOff"), make.exited(1), 9))
    site.add(owner, pod)
    site.log(pod, *[f"ERROR cannot open the ledger of {_name(number)}"] * 30, previous=True)


def _repeats_an_error(site, number):
    _crashes(site, number)
    site.add(pod := make.pod(f"bank/till-{_name(number)}"))
    site.log(pod, *((ago / 2, f"ERROR no price for {_name(number)}") for ago in range(8, 0, -1)))
