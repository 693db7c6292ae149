import pytest

from tests.support.nodes import ctr_images
from tests.support.objects import IMAGE, container, event, exited, node, pod, status, waiting
from tests.support.rule_cases import fires, quiet

TIMEOUT = "failed to do request: dial tcp 198.51.100.7:443: i/o timeout"


def failing_pull(site, error, path="shop/web", **fields):
    stuck = pod(
        path,
        status(waiting("ImagePullBackOff", "Back-off pulling image")),
        phase="Pending",
        spec={"containers": [container(**fields)]},
    )
    message = f'Failed to pull image "{IMAGE}": {error}'
    site.add(stuck, event(stuck, "Failed", message, container="app"))


@fires(
    "image/pull-failed",
    "not in the kubelet's image store on node-1",
    "registry.invalid is unreachable",
    "The image is on node-2",
    f"$ kind load docker-image {IMAGE} --name dev",
)
def test_an_unreachable_registry_in_kind(site):
    site.add(node(spec={"providerID": "kind://docker/dev/node-1"}))
    site.add(node("node-2", status={"images": [{"names": [IMAGE]}]}))
    failing_pull(site, TIMEOUT)


@fires("image/pull-failed", "the pull policy Always", "IfNotPresent", never=["not in the kubelet"])
def test_a_loaded_image_that_is_always_pulled(site):
    site.add(node(status={"images": [{"names": ["docker.io/library/busybox:latest"]}]}))
    failing_pull(site, TIMEOUT, image="busybox", imagePullPolicy="Always")


@quiet("image/pull-failed")
def test_a_pull_that_later_succeeded(site):
    web = pod("shop/web")
    site.add(web, event(web, "Failed", f"Failed to pull image: {TIMEOUT}", container="app"))


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("no match for platform in manifest: not found", "not published for that architecture"),
        (f"{IMAGE}: not found", "no such image or tag"),
        ("429 Too Many Requests - Server message: toomanyrequests", "rate limit"),
        ("http: server gave HTTP response to HTTPS client", "plain HTTP"),
        ("tls: failed to verify certificate: x509: certificate signed by unknown", "certificate"),
        ("pull access denied, repository does not exist or may require authorization", "denies"),
        ("something new", "the pull fails"),
    ],
)
def test_causes_are_told_apart(site, error, cause):
    failing_pull(site, error)
    [finding] = site.report(only="image/pull-failed").findings
    assert cause in finding.summary


@fires(
    "image/wrong-store",
    "in the containerd namespace default on node-1",
    f"$ ctr -n default images export image.tar {IMAGE} && ctr -n k8s.io images import image.tar",
)
def test_imported_into_the_default_namespace(site):
    site.add(node())
    site.host().file("images", ctr_images(IMAGE), "containerd/default")
    failing_pull(site, TIMEOUT)


@fires("image/wrong-store", "in Docker on laptop", f"$ kind load docker-image {IMAGE} --name dev")
def test_on_the_host_of_a_kind_cluster(site):
    site.add(node(spec={"providerID": "kind://docker/dev/node-1"}))
    site.host("laptop").file("images", f"sha256:1\tlinux/amd64\t{IMAGE}\t", "docker")
    failing_pull(site, TIMEOUT)


@quiet("image/wrong-store")
def test_in_both_stores_and_always_pulled(site):
    site.add(node())
    host = site.host()
    host.file("images", ctr_images(IMAGE), "containerd/default")
    host.file("images", ctr_images(IMAGE), "containerd/k8s.io")
    failing_pull(site, TIMEOUT, imagePullPolicy="Always")


@fires("image/registry-failing", "2 images", "registry.invalid is unreachable")
def test_one_unreachable_registry_is_one_cause(site):
    failing_pull(site, TIMEOUT)
    failing_pull(site, TIMEOUT, "shop/db", image="registry.invalid/db:2")


@quiet("image/registry-failing")
def test_two_wrong_tags_are_two_faults(site):
    failing_pull(site, "not found")
    failing_pull(site, "not found", "shop/db", image="registry.invalid/db:2")


def exec_format_error(site):
    crashing = pod("shop/web", status(waiting("CrashLoopBackOff"), exited(255), restarts=4))
    site.add(node(architecture="arm64"), crashing)
    site.log(crashing, "exec /app: exec format error", previous=True)


@fires("image/wrong-architecture", "built for amd64, but node-1 is arm64", confidence="confirmed")
def test_an_amd64_image_on_arm64(site):
    exec_format_error(site)
    site.host().file("images", ctr_images(IMAGE), "containerd/k8s.io")


@fires("image/wrong-architecture", "though it runs on amd64", confidence="confirmed")
def test_a_mislabelled_image_that_runs_elsewhere(site):
    exec_format_error(site)
    site.add(node("node-2"), pod("shop/web-2", spec={"nodeName": "node-2"}))
    site.host().file("images", ctr_images(IMAGE, platforms="linux/arm64/v8"), "containerd/k8s.io")


@quiet("image/wrong-architecture")
def test_a_foreign_image_that_runs_under_emulation(site):
    site.add(node(architecture="arm64"), pod("shop/web"))
    site.host().file("images", ctr_images(IMAGE), "containerd/k8s.io")


@quiet("image/wrong-architecture")
def test_a_bad_script_in_an_image_that_runs_on_this_architecture(site):
    exec_format_error(site)
    site.add(pod("shop/other"))


def pause_images(site, *held):
    site.without_api()
    host = site.host()
    host.file("runtime-config", '[plugins.cri]\n  sandbox_image = "k8s.invalid/pause:3.6"\n')
    host.file("images", ctr_images(*held), "containerd/k8s.io")
    host.journal(
        "containerd", r'error="failed to get sandbox image \"k8s.invalid/pause:3.6\": EOF"'
    )


@fires(
    "image/missing-pause",
    "$ ctr -n k8s.io images tag site.invalid/pause:3.9 k8s.invalid/pause:3.6",
    severity="critical",
)
def test_another_pause_image_on_a_node_alone(site):
    pause_images(site, "site.invalid/pause:3.9")


@quiet("image/missing-pause")
def test_the_pause_image_was_loaded_after_the_error(site):
    pause_images(site, "k8s.invalid/pause:3.6")


@quiet("image/missing-pause")
def test_the_settings_of_a_containerd_that_k3s_does_not_use(site):
    host = site.host()
    host.file("processes", "/usr/local/bin/k3s server")
    host.file("runtime-config", 'sandbox_image = "k8s.invalid/pause:3.6"', "/etc/containerd/a.toml")
    host.file("images", ctr_images("rancher.invalid/pause:3.9"), "containerd/k8s.io")
