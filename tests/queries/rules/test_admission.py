from tests.support.objects import condition, pod_of, resource, service, status, waiting, workload
from tests.support.rule_cases import chains, fires, quiet

CALL_FAILED = 'Internal error occurred: failed calling webhook "gate.example.invalid": no endpoints'


def refused(site, message, path="shop/web"):
    failure = condition("ReplicaFailure", True, "FailedCreate", f'pods "x" is forbidden: {message}')
    site.add(workload("Deployment", path, ready=0, status={"replicas": 0, "conditions": [failure]}))


def webhook(policy="Fail"):
    client = {"service": {"namespace": "policy", "name": "gate"}}
    hook = {"name": "gate.example.invalid", "failurePolicy": policy, "clientConfig": client}
    return resource("ValidatingWebhookConfiguration", "gate", webhooks=[hook])


@fires(
    "admission/policy-refuses-pods",
    "too little left",
    "limited: pods=2",
    subject="ResourceQuota shop/small",
)
def test_one_quota_stops_two_workloads(site):
    for path in ("shop/web", "shop/api"):
        refused(
            site, "exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2", path
        )


@fires("admission/policy-refuses-pods", "baseline:latest", subject="Namespace shop")
def test_pod_security(site):
    refused(site, 'violates PodSecurity "baseline:latest": privileged')


@quiet("admission/policy-refuses-pods")
def test_a_dead_webhook_is_no_policy(site):
    refused(site, CALL_FAILED)


@fires("admission/webhook-down", "Service policy/gate does not exist", "kubectl delete validating")
def test_a_webhook_that_outlived_its_service(site):
    site.add(webhook())


@quiet("admission/webhook-down")
def test_a_webhook_that_may_fail(site):
    site.add(webhook("Ignore"))


def test_from_a_missing_image_to_another_namespace(site):
    gate = workload("Deployment", "policy/gate", ready=0)
    stuck = pod_of(gate, status(waiting("ImagePullBackOff", "not found")), phase="Pending")
    site.add(gate, stuck, service("policy/gate"), webhook())
    refused(site, CALL_FAILED)
    down = ("image/pull-failed", "workload/unavailable", "service/no-endpoints")
    assert chains(site.report().findings) == {
        (*down, "admission/webhook-down", "workload/pods-refused")
    }
