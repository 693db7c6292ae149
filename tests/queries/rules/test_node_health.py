from base64 import b64encode
from datetime import timedelta

from tests.support import objects as o
from tests.support.nodes import changed
from tests.support.rule_cases import chains, fires, quiet

SWAP = 'E0314 run.go:74] "command failed" err="running with swap on is not supported"'
SWAPS = "Filename Type Size Used Priority\n/swap.img file 1024 0 -2\n"
KUBELET = "kind: KubeletConfiguration\ncgroupDriver: systemd\n"
SILENT = o.condition("Ready", "Unknown")
DF = "Filesystem 1024-blocks Used Available Capacity Mounted on\n"
X509 = "x509: certificate has expired or is not yet valid: current time A is before 2026-01-01"
SCRAPE = '"Failed to scrape node" err="x509: it doesn\'t contain any IP SANs"'


def lease(age, path="kube-node-lease/node-1"):
    return o.resource("Lease", path, spec={"renewTime": o.ago(age)})


def certificate(host, path, starts, ends):
    """Just the validity of a certificate, in days from now."""
    times = (f"\x17\x0d{o.NOW + timedelta(days=days):%y%m%d%H%M%S}Z" for days in (starts, ends))
    body = b64encode(("\x30\x1e" + "".join(times)).encode()).decode()
    pem = f"-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n"
    host.file("certificates", pem, path)


def pressed(status=True):
    conditions = [o.condition("Ready", True), o.condition("DiskPressure", status, "Disk")]
    taints = [o.taint("node.kubernetes.io/disk-pressure")] * status
    return o.node(status={"conditions": conditions}, spec={"taints": taints})


def evicted(age):
    status = {"reason": "Evicted", "message": "The node was low on resource: ephemeral-storage. "}
    return o.pod("shop/web", phase="Failed", age=age, status=status)


def api_service(reason, age=60):
    return o.resource(
        "APIService",
        "v1.metrics.invalid",
        spec={
            "group": "metrics.invalid",
            "version": "v1",
            "service": {"namespace": "ops", "name": "metrics"},
        },
        status={"conditions": [o.condition("Available", False, reason, age=age)]},
    )


def server(site, version):
    spec = {"hostNetwork": True, "containers": [o.container(image=f"k/kube-apiserver:{version}")]}
    site.add(o.node(), o.pod("kube-system/kube-apiserver-node-1", spec=spec))


def drivers(site, systemd):
    host = site.host()
    host.file("kubelet-config", KUBELET)
    host.file("runtime-config", f"SystemdCgroup = {systemd}\n")


@fires("node/kubelet-cannot-start", "swap is on", "/swap.img", "swapoff")
def test_swap_from_a_node_alone(site):
    site.without_api()
    host = site.host()
    host.journal("kubelet", SWAP, "Started kubelet.service - kubelet.")
    host.file("swap", SWAPS)


@fires("node/kubelet-cannot-start", "no memory cgroup")
def test_k3s_without_a_memory_cgroup(site):
    site.host().journal("k3s", 'level=fatal msg="failed to find memory cgroup (v2)"')


@fires("node/kubelet-cannot-start", "differs from Docker's")
def test_dockers_driver(site):
    line = 'failed to run Kubelet: driver: "systemd" is different from docker cgroup driver: "x"'
    site.host().journal("kubelet", line)


@quiet("node/kubelet-cannot-start")
def test_a_kubelet_that_started_in_the_end(site):
    site.host().journal("kubelet", SWAP, 'I0314 server.go:1264] "Started kubelet"')


def test_an_expired_certificate_explains_the_kubelet_and_the_node(site):
    site.add(o.node(ready=SILENT))
    host = site.host()
    certificate(host, "/etc/kubernetes/kubelet.conf", -400, -35)
    host.journal(
        "kubelet",
        "part of the existing bootstrap client certificate in kubelet.conf is expired: 2025",
        '"command failed" err="failed to run Kubelet: unable to load bootstrap kubeconfig"',
    )
    expected = ("node/certificate-invalid", "node/kubelet-cannot-start", "node/not-ready")
    assert expected in chains(site.report().findings)


@fires("node/certificate-invalid", "expires in 10 days", "certs renew", severity="warning")
def test_a_certificate_about_to_expire(site):
    certificate(site.host(), "/etc/kubernetes/pki/apiserver.crt", -355, 10)


@fires("node/certificate-invalid", "not valid until 2025-03-15", severity="critical")
def test_a_certificate_from_the_future(site):
    certificate(site.host(), "/etc/kubernetes/pki/apiserver.crt", 1, 366)


@quiet("node/certificate-invalid")
def test_rotated_and_short_lived_certificates(site):
    host = site.host()
    certificate(host, "/var/lib/kubelet/pki/kubelet-client-2023-01-01-10-00-00.pem", -800, -400)
    certificate(host, "/var/lib/kubelet/pki/kubelet-client-current.pem", -10, 20)


@fires("node/host-unfit", "swap on at /swap.img")
def test_swap_that_the_kubelet_will_refuse(site):
    host = site.host()
    host.file("swap", SWAPS)
    host.file("kubelet-config", KUBELET)


@fires("node/host-unfit", "no memory cgroup")
def test_a_disabled_memory_cgroup(site):
    site.host().file("cgroups", "cpu 1 1 1\nmemory 0 1 0\n", "/proc/cgroups")


@quiet("node/host-unfit")
def test_swap_that_is_allowed(site):
    host = site.host()
    host.file("swap", SWAPS)
    host.file("kubelet-config", KUBELET + "failSwapOn: false\n")


@fires("node/cgroup-driver-mismatch", "containerd uses cgroupfs", confidence="confirmed")
def test_drivers_that_disagree(site):
    drivers(site, "false")
    pod = o.pod("shop/web")
    site.add(o.node(), pod, o.event(pod, "SandboxChanged", "Pod sandbox changed", type="Normal"))


@quiet("node/cgroup-driver-mismatch")
def test_drivers_that_agree(site):
    drivers(site, "true")


@fires("node/inotify-exhausted", "max_user_instances=8192")
def test_no_inotify_instances(site):
    site.log(o.pod("ops/proxy"), '"command failed" err="failed complete: too many open files"')


@quiet("node/inotify-exhausted")
def test_a_process_out_of_descriptors(site):
    site.log(o.pod("shop/web"), "accept tcp [::]:80: accept4: too many open files")


@fires("node/pressure", "DiskPressure for 60 minutes")
def test_disk_pressure(site):
    site.add(pressed())


@quiet("node/pressure")
def test_pressure_that_is_over(site):
    site.add(pressed(False))


@fires("node/evictions", "low on resource: ephemeral-storage")
def test_a_recent_eviction(site):
    site.add(evicted(10))


@quiet("node/evictions")
def test_an_old_eviction(site):
    site.add(evicted(3000))


def test_pressure_explains_evictions_and_pending_pods(site):
    site.add(pressed(), evicted(10), o.unscheduled("shop/db"))
    assert chains(site.report().findings) == {
        ("node/pressure", "node/evictions"),
        ("node/pressure", "scheduling/unschedulable"),
    }


@fires("node/disk-full", "/var on node-1 has only")
def test_a_full_disk(site):
    site.host().file("disks", DF + "/dev/sda2 50000000 49900000 100000 99% /var\n")


@quiet("node/disk-full")
def test_a_read_only_image(site):
    site.host().file("disks", DF + "/dev/loop0 50000000 50000000 0 100% /snap/core/1\n")


@fires("node/heartbeat-lost", "still says Ready", "10 minutes")
def test_an_old_lease(site):
    site.add(o.node(), lease(10))


@quiet("node/heartbeat-lost")
def test_an_old_time_freshly_written(site):
    site.add(o.node(), changed(lease(10), 0.1))


@fires("node/clock-skew", "10 minutes behind the API server's")
def test_a_clock_that_is_behind(site):
    site.add(o.node(), changed(lease(10), 0))


@fires("node/clock-skew", "10 minutes ahead of")
def test_a_lease_from_the_future(site):
    site.add(o.node(), lease(-10))


@quiet("node/clock-skew")
def test_a_silent_node_has_no_wrong_clock(site):
    site.add(o.node(), changed(lease(10), 10))


@fires("control-plane/version-skew", "v1.30.2", "newer than the API server's v1.29.0")
def test_a_kubelet_ahead_of_the_server(site):
    server(site, "v1.29.0")


@quiet("control-plane/version-skew")
def test_a_kubelet_three_versions_behind(site):
    server(site, "v1.33.0")


@fires("control-plane/api-unavailable", "Service ops/metrics does not exist", "delete")
def test_a_leftover_api(site):
    site.add(api_service("ServiceNotFound"))


@quiet("control-plane/api-unavailable")
def test_an_api_that_is_starting(site):
    site.add(api_service("MissingEndpoints", age=1))


def test_one_chain_from_a_scrape_to_a_namespace(site):
    deployment = o.workload("Deployment", "ops/metrics", ready=0)
    pod = o.pod_of(deployment, o.status(ready=False))
    message = "unable to retrieve the complete list of server APIs: metrics.invalid/v1: stale"
    namespace = o.resource(
        "Namespace",
        "shop",
        metadata={"deletionTimestamp": o.ago(30)},
        status={
            "conditions": [o.condition("NamespaceDeletionDiscoveryFailure", True, "", message)]
        },
    )
    site.add(o.node(), deployment, pod, o.service("ops/metrics"), namespace)
    site.add(api_service("MissingEndpoints"))
    site.log(pod, SCRAPE)
    assert (
        "control-plane/metrics-scrape-fails",
        "workload/unavailable",
        "service/no-endpoints",
        "control-plane/api-unavailable",
        "deletion/namespace-stuck",
    ) in chains(site.report().findings)


@fires("control-plane/metrics-scrape-fails", "any IP SANs")
def test_untrusted_kubelets(site):
    site.add(pod := o.pod("ops/metrics"))
    site.log(pod, SCRAPE)


@quiet("control-plane/metrics-scrape-fails")
def test_scrapes_that_work_again(site):
    site.add(pod := o.pod("ops/metrics"))
    site.log(pod, SCRAPE, age=50)


@fires("control-plane/etcd-failing", "space quota", "alarm disarm")
def test_a_full_etcd(site):
    site.host().journal("k3s", "etcdserver: mvcc: database space exceeded")


@quiet("control-plane/etcd-failing")
def test_a_compaction_and_one_election(site):
    lines = ["mvcc: required revision has been compacted", "etcdserver: no leader"]
    site.host().journal("k3s", *lines)


@fires("control-plane/no-leader", "kube-scheduler is not working")
def test_a_dead_scheduler(site):
    site.add(lease(20, "kube-system/kube-scheduler"))


@quiet("control-plane/no-leader")
def test_a_change_of_leader(site):
    site.add(lease(0.4, "kube-system/kube-scheduler"))


@fires("control-plane/certificate-rejected", "not valid until 2026-01-01")
def test_a_certificate_rejected_now(site):
    site.host().journal("kubelet", X509)


@quiet("control-plane/certificate-rejected")
def test_a_certificate_rejected_until_the_clock_was_set(site):
    site.host().journal("kubelet", X509, age=90)


@quiet("control-plane/no-leader")
def test_an_old_server_leaves_its_stamp_on_a_leader_stale(site):
    site.add(changed(lease(0.1, "kube-system/kube-scheduler"), 300))


@quiet("node/clock-skew")
def test_an_old_server_leaves_its_stamp_on_a_node_stale(site):
    site.add(o.node(), changed(lease(0.1), 5))
