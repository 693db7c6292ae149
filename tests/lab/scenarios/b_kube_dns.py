"""The DNS Deployment names a ServiceAccount that does not exist, so iptables rejects DNS.

kube-proxy also complains that the node lacks `conntrack`. That is true, and is not the cause.
"""

from tests.lab import dns
from tests.lab.cluster import Lab
from tests.lab.manifests import pod_spec, service, web_server, workload

NOTE = "No name resolves in the new cluster, and iptables says that kube-dns has no endpoints."
# Recent versions of kube-proxy talk to the kernel, and need no conntrack program.
OPTIONS = {"version": "1.18"}
WITH_NODE = True


def plant(lab: Lab) -> None:
    # The lab's /usr is a private layer over the host's, and kube-proxy's pod mounts it.
    lab.path("/usr/sbin/conntrack").unlink()
    lab.apply(
        workload("Deployment", "default/site", pod_spec(web_server("site")), replicas=2),
        service("default/site", type="NodePort"),
        dns.deployment("kube-dns", replicas=1),
    )
    _create_dns_service(lab)

    # kube-proxy first reaches for conntrack when a UDP Service goes, as on a second attempt.
    lab.kubectl("delete", "service", "kube-dns", "--namespace=kube-system")
    lab.wait(
        "kube-proxy to miss conntrack",
        lambda: "path of conntrack" in lab.logs("kube-system", "daemonset/kube-proxy"),
    )
    _create_dns_service(lab)

    lab.wait_for_event("FailedCreate", 'serviceaccount "kube-dns" not found')
    lab.wait_until_ready("default", "deployment/site")


def _create_dns_service(lab: Lab) -> None:
    lab.apply(dns.service())
    lab.wait(
        "the REJECT rule",
        lambda: "kube-system/kube-dns:dns has no endpoints" in lab.run("iptables-save").stdout,
    )
