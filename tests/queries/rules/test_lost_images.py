from tests.support.nodes import ctr_images
from tests.support.objects import (
    IMAGE,
    condition,
    container,
    event,
    exited,
    node,
    pod,
    status,
    waiting,
)
from tests.support.rule_cases import chains, fires, quiet

DIGEST = "sha256:" + "ab" * 32


def stuck(site, image=IMAGE, last=None):
    state = status(waiting("ErrImagePull", "dial tcp: i/o timeout"), last)
    site.add(web := pod("shop/web", state, spec={"containers": [container(image=image)]}))
    return web


def pressed(disk, memory):
    conditions = [
        condition("Ready", True),
        condition("DiskPressure", False, age=disk),
        condition("MemoryPressure", False, age=memory),
    ]
    return node(status={"conditions": conditions})


@fires("image/garbage-collected", "was on node-1 and is gone", "DiskPressure", confidence="likely")
def test_an_image_that_ran_before_the_disk_filled(site):
    site.add(pressed(disk=20, memory=600))
    stuck(site, last=exited(0, age=40))


@fires("image/garbage-collected", "already present", "Removing image")
def test_an_earlier_pod_found_the_image(site):
    message = f'Container image "{IMAGE}" already present on machine'
    site.add(node(), event(pod("shop/gone"), "Pulled", message, source={"host": "node-1"}))
    site.host().journal("kubelet", '"Removing image to free bytes" imageID="sha256:1"', age=30)
    stuck(site)


@quiet("image/garbage-collected")
def test_an_image_that_was_never_there(site):
    site.add(pressed(disk=20, memory=600))
    stuck(site)


@quiet("image/garbage-collected")
def test_a_reboot_is_not_disk_pressure(site):
    site.add(pressed(disk=20, memory=20))
    stuck(site, last=exited(0, age=40))


@fires("image/digest-mismatch", DIGEST, f"set image pod/web app={IMAGE}", confidence="confirmed")
def test_the_tag_under_another_digest(site):
    site.add(node())
    site.host().file("images", ctr_images(IMAGE), "containerd/k8s.io")
    stuck(site, f"{IMAGE}@{DIGEST}")


@quiet("image/digest-mismatch")
def test_the_digest_is_there(site):
    site.add(node(status={"images": [{"names": [IMAGE, f"registry.invalid/app@{DIGEST}"]}]}))
    stuck(site, f"{IMAGE}@{DIGEST}")


@quiet("image/digest-mismatch")
def test_only_another_version_is_there(site):
    site.add(node(status={"images": [{"names": ["registry.invalid/app:0"]}]}))
    stuck(site, f"{IMAGE}@{DIGEST}")


def test_the_failed_pull_nests_beneath_the_digest(site):
    site.add(node(status={"images": [{"names": [IMAGE]}]}))
    stuck(site, f"{IMAGE}@{DIGEST}")
    assert chains(site.report().findings) == {("image/digest-mismatch", "image/pull-failed")}
