from tests.support import objects as o
from tests.support.rule_cases import chains, fires, quiet

NO_HELPER = (
    'MountVolume.SetUp failed for volume "data" : mount failed: exit status 32\n'
    "Mounting arguments: -t nfs files:/data /var/lib/kubelet/pods/x\n"
    "bad option; for several filesystems you might need a /sbin/mount.<type> helper program."
)
TIMED_OUT = "Unable to attach or mount volumes: timed out waiting for the condition"
MOUNTS = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}


def stuck(site, *messages, reason="ContainerCreating"):
    pod = o.pod("shop/db", o.status(o.waiting(reason)), phase="Pending")
    site.add(o.node(), pod, *(o.event(pod, "FailedMount", message) for message in messages))


def claim(phase="Pending", metadata=None, **spec):
    fields = {"spec": spec, "status": {"phase": phase}, "metadata": metadata or {}}
    return o.resource("PersistentVolumeClaim", "shop/data", **fields)


def storage_class(**fields):
    return o.resource("StorageClass", "fast", provisioner="disk.invalid", **fields)


def deleted(age, *finalizers):
    return {"deletionTimestamp": o.ago(age), "finalizers": list(finalizers)}


def namespace(age, *conditions):
    status = {"conditions": list(conditions)}
    return o.resource("Namespace", "shop", metadata=deleted(age), status=status)


@fires("volume/mount-failed", "mount.nfs is not installed", "nfs-common")
def test_no_nfs_client(site):
    stuck(site, NO_HELPER, TIMED_OUT)
    site.host().file("programs", "mount.nfs\n")


@fires("volume/mount-failed", "CSI driver disk.invalid is not registered", subject="Node node-1")
def test_an_unregistered_driver(site):
    stuck(site, "driver name disk.invalid not found in the list of registered CSI drivers")


@fires("volume/mount-failed", "the volume data on node-1: out of luck")
def test_a_mount_failure_without_a_signature(site):
    stuck(site, 'MountVolume.SetUp failed for volume "data" : out of luck', TIMED_OUT)


@quiet("volume/mount-failed")
def test_a_missing_config_map_and_its_timeout(site):
    stuck(site, 'MountVolume.SetUp failed for volume "c" : configmap "c" not found', TIMED_OUT)


@quiet("volume/mount-failed")
def test_a_pod_that_got_past_its_mounts(site):
    stuck(site, NO_HELPER, reason="ImagePullBackOff")


@fires("volume/claim-unbound", "no default StorageClass", "is-default-class")
def test_no_default_class(site):
    site.add(claim(), storage_class())


@fires("volume/claim-unbound", "opts out")
def test_an_empty_class(site):
    site.add(claim(storageClassName=""))


@fires("volume/claim-unbound", "disk.invalid", "does not answer", confidence="likely")
def test_a_silent_provisioner(site):
    site.add(claim(storageClassName="fast"), storage_class())


@fires("volume/claim-unbound", "pool is full")
def test_a_failing_provisioner(site):
    data = claim(storageClassName="fast")
    site.add(data, storage_class(), o.event(data, "ProvisioningFailed", "pool is full"))


@quiet("volume/claim-unbound")
def test_a_claim_that_waits_for_its_first_pod(site):
    site.add(
        claim(storageClassName="fast"), storage_class(volumeBindingMode="WaitForFirstConsumer")
    )


def test_a_missing_class_explains_the_pending_pod(site):
    message = "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."
    site.add(o.node(), claim(storageClassName="gone"), o.unscheduled("shop/db", message, MOUNTS))
    assert chains(site.report().findings) == {("volume/claim-unbound", "scheduling/unschedulable")}


@fires("volume/deleted-in-use", "storage is gone", "errors on sdb", severity="critical")
def test_a_volume_deleted_under_its_pod(site):
    volume = o.resource(
        "PersistentVolume",
        "pv-1",
        metadata=deleted(600, "kubernetes.io/pv-protection"),
        spec={"csi": {"driver": "disk.invalid", "volumeHandle": "disk-1"}},
    )
    site.add(volume, claim("Bound", volumeName="pv-1"), o.pod("shop/db", spec=MOUNTS))
    site.host().journal(
        "kernel",
        f"EXT4-fs (sdb): initial error at time {int(o.NOW.timestamp()) - 36000}: ext4_find_entry",
        "EXT4-fs error (device sdb): comm db: reading directory lblock 0",
    )


@fires("volume/deleted-in-use", "only a finalizer", severity="warning")
def test_a_claim_deleted_under_its_pod(site):
    site.add(claim("Bound", deleted(30)), o.pod("shop/db", spec=MOUNTS))


@quiet("volume/deleted-in-use")
def test_a_claim_deleted_with_its_pod(site):
    site.add(claim("Bound", deleted(2)), o.pod("shop/db", spec=MOUNTS, metadata=deleted(2)))


@fires("deletion/held-by-finalizer", "ConfigMap shop/c", "example.com/keep", "patch")
def test_a_finalizer_that_nothing_removes(site):
    site.add(o.resource("ConfigMap", "shop/c", metadata=deleted(30, "example.com/keep")))


@quiet("deletion/held-by-finalizer")
def test_a_fresh_deletion_and_a_protected_claim(site):
    site.add(o.resource("ConfigMap", "shop/c", metadata=deleted(0.2, "example.com/keep")))
    site.add(claim("Bound", deleted(30, "kubernetes.io/pvc-protection")))
    site.add(o.pod("shop/db", spec=MOUNTS))


@fires("deletion/namespace-stuck", "Terminating for 30 minutes: some remain")
def test_a_stuck_namespace(site):
    site.add(
        namespace(30, o.condition("NamespaceFinalizersRemaining", True, "Some", "some remain"))
    )


@quiet("deletion/namespace-stuck")
def test_a_namespace_just_deleted(site):
    site.add(namespace(0.5))


def test_a_finalizer_explains_its_namespace(site):
    site.add(namespace(30), o.resource("ConfigMap", "shop/c", metadata=deleted(30, "a.invalid/b")))
    expected = {("deletion/held-by-finalizer", "deletion/namespace-stuck")}
    assert chains(site.report().findings) == expected


@fires("deletion/pod-stuck", "Node node-1 is not ready", "--force")
def test_a_pod_on_a_dead_node(site):
    site.add(o.node(ready=o.condition("Ready", "Unknown")), o.pod("shop/db", metadata=deleted(30)))


@quiet("deletion/pod-stuck")
def test_a_pod_within_its_grace_period(site):
    site.add(o.node(), o.pod("shop/db", metadata=deleted(-30)))
