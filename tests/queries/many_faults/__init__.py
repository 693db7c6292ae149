"""A scenario with dozens of unrelated faults at once, among states that only look like faults."""

import json
import re
import time
from collections import defaultdict
from typing import Any

from tests.lab import dns
from tests.lab.cluster import Lab
from tests.lab.manifests import resource
from tests.lab.sandbox import LabError
from tests.queries.many_faults.faults import BEHIND_THE_WEBHOOK, FAULTS
from tests.queries.many_faults.look_alikes import LOOK_ALIKES

NOTE = "A lot is broken."
OPTIONS: dict[str, Any] = {"version": "1.34"}
WITH_NODE = True

CASES = [*FAULTS, BEHIND_THE_WEBHOOK, *LOOK_ALIKES]

_WATCHED = "namespaces,events,pods,deployments,daemonsets,jobs"


def plant(lab: Lab) -> None:
    for case in CASES:
        for image, options in case.images.items():
            lab.load_image(image, **options)
    lab.apply(*(resource("Namespace", case.namespace, case.labels) for case in CASES))
    lab.wait("the namespaces to admit pods", lambda: _all_admit_pods(lab))

    lab.apply(*dns.manifests(), *(each for case in CASES for each in case.first))
    lab.kubectl("wait", "--for=condition=Established", "customresourcedefinitions", "--all")
    lab.apply(*(each for case in CASES for each in case.objects))
    aged = 0.0
    for case in CASES:
        if case.then:
            case.then(lab)
        aged = max(aged, time.monotonic() + case.seconds_to_age)

    _wait_until_settled(lab)
    time.sleep(max(0, aged - time.monotonic()))


def _wait_until_settled(lab: Lab) -> None:
    unsettled = list(CASES)

    def all_settled() -> bool:
        state = _state_by_namespace(lab)
        unsettled[:] = [
            case for case in unsettled if not re.search(case.settled, state[case.namespace])
        ]
        if unsettled:
            time.sleep(2)  # listing everything takes processor time that the pods need
        return not unsettled

    try:
        lab.wait("every case to show", all_settled, timeout=150)
    except LabError as error:
        raise LabError(f"never showed: {[case.title for case in unsettled]}") from error


def _all_admit_pods(lab: Lab) -> bool:
    accounts = lab.get("serviceaccounts")["items"]
    return {each["metadata"]["namespace"] for each in accounts} >= {c.namespace for c in CASES}


def _state_by_namespace(lab: Lab) -> dict[str, str]:
    state: dict[str, str] = defaultdict(str)
    for item in lab.get(_WATCHED)["items"]:
        metadata = item["metadata"]
        state[metadata.get("namespace", metadata["name"])] += json.dumps(item)
    return state
