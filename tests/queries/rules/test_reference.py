from tests.support.objects import container, pod, resource, service, status, waiting, workload
from tests.support.rule_cases import fires, quiet

AS_ROBOT = {"serviceAccountName": "robot"}


@fires(
    "reference/missing-service-account",
    "Deployment shop/api and Deployment shop/web",
    "$ kubectl -n shop create serviceaccount robot",
)
def test_two_workloads_name_one_absent_account(site):
    site.add(*(workload("Deployment", path, spec=AS_ROBOT) for path in ("shop/web", "shop/api")))
    site.add(resource("ServiceAccount", "elsewhere/robot"))


@quiet("reference/missing-service-account")
def test_accounts_that_were_not_collected(site):
    site.add(workload("Deployment", "shop/web", spec=AS_ROBOT))
    site.withhold("ServiceAccount")


@quiet("reference/missing-service-account")
def test_a_workload_that_wants_no_pods(site):
    site.add(workload("Deployment", "shop/web", desired=0, spec=AS_ROBOT))


def waits_for(site, message=None, **source):
    env = [{"name": "A", "valueFrom": source}]
    stuck = status(waiting("CreateContainerConfigError", message))
    site.add(pod("shop/web", stuck, phase="Pending", spec={"containers": [container(env=env)]}))


@fires("reference/missing-for-pod", "ConfigMap shop/settings does not exist", "create configmap")
def test_a_missing_config_map(site):
    waits_for(site, configMapKeyRef={"name": "settings", "key": "a"})


@fires("reference/missing-for-pod", "Secret shop/db has no key password", "keys: user")
def test_a_missing_key(site):
    site.add(resource("Secret", "shop/db", data={"user": "YQ=="}))
    waits_for(site, secretKeyRef={"name": "db", "key": "password"})


@fires("reference/missing-for-pod", "Secret shop/db does not exist")
def test_the_kubelets_word_where_secrets_were_forbidden(site):
    site.withhold("Secret")
    waits_for(site, 'secret "db" not found', secretKeyRef={"name": "db", "key": "a"})


@quiet("reference/missing-for-pod")
def test_optional_and_uncollected_references(site):
    site.withhold("Secret")
    optional = {"name": "extra", "key": "a", "optional": True}
    waits_for(site, configMapKeyRef=optional, secretKeyRef={"name": "db", "key": "a"})


def ingress(backend, **port):
    path = {"backend": {"service": {"name": backend, "port": port}}}
    return resource("Ingress", "shop/front", spec={"rules": [{"http": {"paths": [path]}}]})


@fires("reference/missing-target", "Service shop/wbe does not exist", severity="critical")
def test_an_ingress_backend(site):
    site.add(service("shop/web"), ingress("wbe", number=80))


@fires("reference/missing-target", "Service shop/web has no port 8080")
def test_an_ingress_port(site):
    site.add(service("shop/web"), ingress("web", number=8080))


@fires("reference/missing-target", "HTTPRoute shop/front", subject="Service shop/api")
def test_a_gateway_backend(site):
    spec = {"rules": [{"backendRefs": [{"name": "api", "port": 80}]}]}
    site.add(
        resource("HTTPRoute", "shop/front", api_version="gateway.networking.k8s.io/v1", spec=spec)
    )


@fires("reference/missing-target", subject="Deployment shop/gone")
def test_an_autoscaler_target(site):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "gone"}
    site.add(resource("HorizontalPodAutoscaler", "shop/web", spec={"scaleTargetRef": target}))


@quiet("reference/missing-target")
def test_a_backend_that_exists(site):
    site.add(service("shop/web"), ingress("web", name="http"))


@fires("reference/missing-for-pod", "cannot start new pods", severity="warning")
def test_a_config_map_that_was_deleted_under_running_pods(site):
    volumes = [{"name": "settings", "configMap": {"name": "settings"}}]
    site.add(workload("Deployment", "shop/web", spec={"volumes": volumes}))
