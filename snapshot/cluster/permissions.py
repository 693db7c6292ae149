"""What the user may list inside single namespaces."""

import msgspec

from kubecoroner.snapshot.attempts import StoppedError
from kubecoroner.snapshot.cluster.client import ApiClient, ApiError
from kubecoroner.snapshot.cluster.discovery import Resource


class _Rule(msgspec.Struct, rename="camel"):
    verbs: list[str] = []
    api_groups: list[str] = []
    resources: list[str] = []
    resource_names: list[str] = []

    def lets_list(self, resource: Resource) -> bool:
        wanted = (
            (self.verbs, "list"),
            (self.api_groups, resource.group),
            (self.resources, resource.plural),
        )
        return not self.resource_names and all("*" in got or want in got for got, want in wanted)


class _Rules(msgspec.Struct, rename="camel"):
    resource_rules: list[_Rule] | None = None
    incomplete: bool = False


class _Review(msgspec.Struct):
    status: _Rules


class Permissions:
    """Asks once for each namespace, as `kubectl auth can-i --list` does. Nothing is stored.

    Trying each forbidden kind in each namespace would fill the site's audit log with denials.
    """

    def __init__(self, client: ApiClient) -> None:
        self._client = client
        self._rules: dict[str, _Rules] = {}

    def may_list(self, resource: Resource, namespace: str) -> bool:
        """False only where the server is sure."""
        if namespace not in self._rules:
            self._rules[namespace] = self._review(namespace)
        rules = self._rules[namespace]
        return rules.incomplete or any(r.lets_list(resource) for r in rules.resource_rules or ())

    def _review(self, namespace: str) -> _Rules:
        request = {
            "apiVersion": "authorization.k8s.io/v1",
            "kind": "SelfSubjectRulesReview",
            "spec": {"namespace": namespace},
        }
        path = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews"
        try:
            answer = self._client.fetch(path, post=request).data
            return msgspec.json.decode(answer, type=_Review).status
        except (ApiError, StoppedError, msgspec.DecodeError):
            return _Rules(incomplete=True)
