"""Decides what a request asks for, by its method and path."""

import re

from kubecoroner.analysis.browse.listing import capture_time
from kubecoroner.analysis.browse.log_search import Logs
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.serve.discovery import Discovery
from kubecoroner.analysis.serve.messages import (
    Answer,
    Request,
    StatusError,
    not_collected,
    read_only,
)
from kubecoroner.analysis.serve.objects import Objects
from kubecoroner.analysis.serve.pod_logs import pod_log
from kubecoroner.analysis.serve.store import Store
from kubecoroner.terminal import one_line

_ACCESS_REVIEW = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
# A review's verb, in JSON or as field 2 of a protobuf message.
_READING_VERB = re.compile(rb'"verb": ?"(get|list|watch)"|\x12(\x03get|\x04list|\x05watch)')
_CONNECTIONS = ("attach", "exec", "portforward", "proxy")


class Api:
    """Threads may share it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._discovery = Discovery(database)
        self._store = Store(database)
        self._now = capture_time(database)

    def answer(self, request: Request) -> Answer:
        """Raises StatusError."""
        if "Impersonate-User" in request.headers:
            raise read_only("--as does not work. `kubecoroner sql --saved who-can` reads the roles")
        if (request.method, request.path) == ("POST", _ACCESS_REVIEW):
            return _review_access(request)
        if request.method != "GET":
            raise read_only("nothing can be changed or run")
        match request.path.strip("/").split("/"):
            case ["version"]:
                return self._discovery.version()
            case ["api"]:
                return Answer.of({"kind": "APIVersions", "versions": ["v1"]})
            case ["apis"]:
                groups = self._discovery.groups()
                return Answer.of({"kind": "APIGroupList", "apiVersion": "v1", "groups": groups})
            case ["apis", name]:
                for group in self._discovery.groups():
                    if group["name"] == name:
                        return Answer.of({"kind": "APIGroup", "apiVersion": "v1", **group})
                raise StatusError(404, "NotFound", f"The bundle has no API group {name}.")
            case ["api", version, *rest]:
                return self._in_version(request, version, rest)
            case ["apis", group_name, version, *rest]:
                return self._in_version(request, f"{group_name}/{version}", rest)
        # For a path that is no resource, kubectl shows the reason only if it is plain text.
        reason = f"This is a bundle, not a cluster: it does not hold {one_line(request.path)}."
        return Answer([reason.encode(errors="replace")], 403, "text/plain")

    def _in_version(self, request: Request, api_version: str, parts: list[str]) -> Answer:
        if not parts:
            return self._discovery.resources(api_version)
        namespace = None
        if parts[0] == "namespaces" and parts[2:] not in ([], ["status"]):
            _, namespace, *parts = parts
        plural, name, subresource, *_ = [*parts, "", ""]
        resource = self._discovery.resource(api_version, plural)
        if not resource.can_be_listed:
            raise read_only(f"it cannot answer {resource}")
        if namespace and not resource.kind.namespaced:
            raise StatusError(404, "NotFound", f"{resource} have no namespace.")
        objects = Objects(self._store, self._now, request, resource, namespace, name or None)
        if subresource in _CONNECTIONS:
            raise read_only(f"{subresource} needs a running cluster")
        if (plural, subresource) == ("pods", "log"):
            return pod_log(self._database, objects.fields(), request)
        if subresource not in ("", "status"):
            raise not_collected(f"A bundle does not hold {plural}/{subresource}.")
        if request.flag("watch"):
            return objects.watch()
        try:
            return objects.get() if name else objects.listing()
        except StatusError as error:
            if plural == "pods" and name and Logs(self._database, name, namespace).sources(most=1):
                hint = "The bundle has only its log: read that with `kubecoroner logs`."
                raise not_collected(f"Pod {name} is unknown. {hint}") from error
            raise


def _review_access(request: Request) -> Answer:
    """k9s asks this before it shows anything."""
    allowed = bool(_READING_VERB.search(request.body))
    review = {
        "kind": "SelfSubjectAccessReview",
        "apiVersion": "authorization.k8s.io/v1",
        "status": {"allowed": allowed, "reason": "" if allowed else "a bundle can only be read"},
    }
    return Answer.of(review, 201)
