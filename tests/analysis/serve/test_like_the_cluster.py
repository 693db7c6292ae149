"""The real kubectl prints the same for a live cluster and for its bundle."""

import re

import pytest

from tests.analysis.serve import every_kind
from tests.support.command import COMMAND

pytestmark = pytest.mark.lab(every_kind)


def kinds_except(*plurals):
    # The API server lists ComponentStatuses in a random order.
    return f"$(grep -vE '^({'|'.join(['componentstatuses', *plurals])})' kinds | paste -sd,)"


COMMANDS = {
    "api-resources": ["api-resources -o wide", "api-versions", "version"],
    "get": [
        f"get {kinds_except('flowschemas')} -A",
        "get flowschemas,componentstatuses | sort",  # that table is in the order of precedence
        # The API server gives an IPAddress one cell too many, which kubectl takes for its labels.
        f"get {kinds_except('flowschemas', 'ipaddresses')} -A -o wide --show-labels",
        f"get {kinds_except()} -A -o name",
        # The first two have heartbeats, and the others redacted values.
        f"get {kinds_except('leases', 'nodes', 'secrets', 'configmaps')} -A -o json",
        "get nodes -o yaml | grep -vE 'lastHeartbeatTime|resourceVersion'",
        "get configmaps -n kube-system -o yaml",
        "get all,birds,secrets -n shop -o custom-columns=KIND:kind,UID:metadata.uid",
        "get deploy,gs -n shop -o yaml --show-managed-fields",
        "get pod two -n shop",
        "get pod two -n shop -o kyaml",
        "get pods -A -o jsonpath={.items[*].status.podIP}",
        "get pods -A -o jsonpath-as-json={.items[*].spec.nodeName}",
        "get pods -A -o go-template='{{range .items}}{{.metadata.name}} {{end}}'",
        "get pods -A --sort-by=.metadata.uid -L tier --no-headers",
        "get pods -A --chunk-size=2",
        "get pods -A --chunk-size=3 -o name -l 'app in (web,agent)'",
        "get pods -A -l '!app,tier!=db'",
        "get pods -A --field-selector status.phase!=Running,spec.hostNetwork=false",
        "get gs -A --field-selector spec.colour=grey",
        "get pods -n kube-public",
        "get pod nope -n shop",
        "get pod nope -n nope",
        "get replicationcontrollers -A",
        "get deploy web -n shop --subresource=status -o json",
        "get pods -n shop --watch --output-watch-events --request-timeout=1s 2>/dev/null",
    ],
    "describe": [
        "describe -n shop all,cm,secret,pvc,ing,netpol,pdb,gs,sa,ep,endpointslices",
        "describe -n shop-old pod nowhere",
        "describe nodes,pv,sc,csr,crd,quota,limits,pc",
        "describe namespace default",
        "rollout history -n shop deploy/web",
        "rollout status -n shop deploy/web",
    ],
    "events": [
        "events -A",
        "events -n shop --for pod/flaky",
        "events -A --types=Warning -o json",
        "get events.events.k8s.io -A --field-selector regarding.name=flaky",
    ],
    "logs": [
        "logs -n shop two",
        "logs -n shop two -c b",
        "logs -n shop two -c nope",
        # kubectl asks for several logs in a random order.
        "logs -n shop two --all-containers --prefix --tail=2 | sort",
        "logs -n shop -l app=web --prefix | sort",
        "logs -n shop two --timestamps",
        "logs -n shop two --limit-bytes=10",
        "logs -n shop two --tail=0",
        "logs -n shop two --since=1h",
        "logs -n shop two --since=1s",
        "logs -n shop two --since-time=2020-01-01T00:00:00Z",
        "logs -n shop two --previous",
        "logs -n shop flaky",
        "logs -n shop flaky --previous",
        "logs -n shop job/migrate --follow",
        "logs -n shop-old nowhere",
    ],
}
ALLOWED_DIFFERENCES = {
    r"\b(\d+m\d+s|\d+[ms])\b": "AGE",
    r"(\.\d{6})\d{3}Z": r"\1Z",  # a bundle keeps microseconds
    r"(RenewTime:).*": r"\1",
    r"(True|False) +\w+, [^+]+\+0000": r"\1",  # a node's heartbeat
    r"[ \t]+": " ",
    r"-+": "-",
}


@pytest.fixture
def bundle(lab):
    path = lab.folder / "site.zip"
    if not path.exists():
        lab.run("sh", "-c", "kubectl api-resources --verbs=list -o name | sort >kinds")
        lab.run(*COMMAND, "collect", "-o", path)
    return path


def printed(lab, commands, *prefix):
    script = "".join(f"echo '#####'; (kubectl {each}) 2>&1; echo exit $?\n" for each in commands)
    text = lab.run(*prefix, "sh", "-c", script).stdout
    text = re.sub(r"(?m)^Warning: v1 \w+ is deprecated.*\n", "", text)
    for pattern, replacement in ALLOWED_DIFFERENCES.items():
        text = re.sub(pattern, replacement, text)
    return dict(zip(commands, text.split("#####\n")[1:], strict=True))


@pytest.mark.parametrize("verb", COMMANDS)
def test_kubectl_prints_the_same(lab, bundle, verb):
    live = printed(lab, COMMANDS[verb])
    served = printed(lab, COMMANDS[verb], *COMMAND, "serve", bundle, "--")
    assert sum(text.endswith("exit 0\n") for text in live.values()) > len(live) * 0.8
    for command in live:
        assert served[command].splitlines() == live[command].splitlines(), command
