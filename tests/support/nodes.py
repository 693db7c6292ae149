"""What a node's programs print."""

import json

from tests.support.objects import NODE, ago, path_of, resource


def iptables_save(path, cluster_ip, *targets, port=80, target_port=8080):
    """kube-proxy's rules for one Service port."""
    match = f"-A KUBE-SERVICES -d {cluster_ip}/32 -p tcp -m comment --comment"
    if not targets:
        comment = f'"{path}:http has no endpoints"'
        return f"*filter\n{match} {comment} -m tcp --dport {port} -j REJECT\nCOMMIT\n"
    chain = f"KUBE-SVC-{cluster_ip}"
    lines = ["*nat", f'{match} "{path}:http cluster IP" -m tcp --dport {port} -j {chain}']
    for target in targets:
        lines += [
            f"-A {chain} -j KUBE-SEP-{target}",
            f"-A KUBE-SEP-{target} -p tcp -m tcp -j DNAT --to-destination {target}:{target_port}",
        ]
    return "\n".join([*lines, "COMMIT", ""])


def ctr_images(*names, platforms="linux/amd64"):
    row = "{} application/vnd.oci.image.manifest.v1+json sha256:{:064x} 1.2 MiB {} -"
    rows = (row.format(name, number, platforms) for number, name in enumerate(names))
    return "\n".join(["REF TYPE DIGEST SIZE PLATFORMS LABELS", *rows, ""])


def cni_result(pod, address, sandbox="abc"):
    namespace, name = path_of(pod).split("/")
    arguments = [["K8S_POD_NAMESPACE", namespace], ["K8S_POD_NAME", name]]
    result = {"ips": [{"address": f"{address}/24"}]}
    return json.dumps(
        {"containerId": sandbox, "ifName": "eth0", "cniArgs": arguments, "result": result}
    )


def hub(host, silent_for=0.1):
    """Give a host a yurthub whose last heartbeat was so many minutes before NOW."""
    host.cache(
        "kubelet", resource("Lease", f"kube-node-lease/{NODE}", spec={"renewTime": ago(silent_for)})
    )
    return host


def changed(item, age, version="200"):
    """The object as it is after a write so many minutes before NOW."""
    writes = [{"manager": "test", "time": ago(age)}]
    return item | {
        "metadata": item["metadata"] | {"resourceVersion": version, "managedFields": writes}
    }
