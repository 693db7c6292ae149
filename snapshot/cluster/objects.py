"""Lists every resource, in every namespace that was asked for and may be read."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial

from msgspec import DecodeError, structs

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.attempts import Attempt, IncompleteError, Runner
from kubecoroner.snapshot.bundle.schema import ApiObject, Coverage, LogStream
from kubecoroner.snapshot.cluster.client import ApiClient
from kubecoroner.snapshot.cluster.discovery import Resource
from kubecoroner.snapshot.cluster.listing import list_objects
from kubecoroner.snapshot.cluster.log_queue import LogQueue
from kubecoroner.snapshot.cluster.options import ClusterOptions
from kubecoroner.snapshot.cluster.permissions import Permissions
from kubecoroner.snapshot.logs.log_lines import scope_of
from kubecoroner.snapshot.logs.log_plan import WantedLog, logs_of
from kubecoroner.wording import did_you_mean

# What a diagnosis needs most, in case the capture is cut short.
_FIRST = ("nodes", "pods", "events", "services", "endpoints", "deployments.apps")


class ObjectCollector:
    def __init__(self, client: ApiClient, runner: Runner, options: ClusterOptions) -> None:
        self.wanted_logs = LogQueue()
        self.listed_pods = False
        self._client = client
        self._runner = runner
        self._options = options
        self._permissions = Permissions(client)
        self._namespaces: set[str] = set()
        self._knows_all_namespaces = False

    def collect(self, resources: list[Resource]) -> None:
        excluded = excluded_kinds(resources, self._options, strict=not self._runner.stop.reason)
        skipped = {"status": "skipped", "detail": "left out by --exclude-kind"}
        self._runner.recorder.add(
            *(structs.replace(scope_of_kind(resource, None), **skipped) for resource in excluded),
            *left_out_namespaces(self._options),
        )
        wanted = {resource.name: resource for resource in resources if resource not in excluded}
        # Namespaces say where else to look. Secrets say what to remove from all that follows.
        for name in ("namespaces", "secrets"):
            if name in wanted:
                self._list(name.capitalize(), [wanted.pop(name)])
                if self._knows_all_namespaces:
                    _check_among(self._namespaces, self._options)
        self._list("Objects", sorted(wanted.values(), key=lambda r: r.name not in _FIRST))

    def _list(self, stage: str, resources: list[Resource]) -> None:
        chosen = self._included(set(self._options.namespaces))
        attempts = {
            self._attempt(resource, namespace): resource
            for resource in resources
            for namespace in (
                chosen if resource.namespaced and self._options.namespaces else [None]
            )
        }
        refused = [
            attempts[attempt]
            for attempt, status in self._runner.run(stage, attempts).items()
            if status == "forbidden" and attempts[attempt].namespaced
        ]
        if refused and not self._options.namespaces:
            namespaces = self._included(self._namespaces or {self._client.credentials.namespace})
            self._runner.run(
                f"{stage}, by namespace",
                [
                    self._attempt(resource, namespace)
                    for namespace in namespaces
                    for resource in refused
                    if self._permissions.may_list(resource, namespace)
                ],
            )

    def _included(self, namespaces: set[str]) -> list[str]:
        return sorted(namespaces.difference(self._options.exclude_namespaces))

    def _attempt(self, resource: Resource, namespace: str | None) -> Attempt:
        return Attempt(
            scope_of_kind(resource, namespace), partial(self._pages, resource, namespace)
        )

    def _pages(
        self, resource: Resource, namespace: str | None
    ) -> Generator[list[ApiObject], None, None]:
        for page in list_objects(self._client, resource, namespace):
            kept = [item for item in page if item.namespace not in self._options.exclude_namespaces]
            if resource.name == "namespaces":
                self._namespaces.update(item.name for item in kept)
            elif resource.name == "pods" and self._options.logs:
                self.listed_pods = True
                self.wanted_logs.extend(log for pod in kept for log in self._logs_of(pod))
            yield kept
        if resource.name == "namespaces":
            self._knows_all_namespaces = bool(self._namespaces)

    def _logs_of(self, pod: ApiObject) -> Iterator[WantedLog]:
        try:
            yield from logs_of(pod)
        except DecodeError as error:
            logs = LogStream(
                stream=f"{pod.namespace}/{pod.name}", namespace=pod.namespace, pod=pod.name
            )
            failure = IncompleteError("failed", f"the pod's status is unreadable: {error}")
            self._runner.record_failure(scope_of(logs), failure)


def excluded_kinds(
    resources: list[Resource], options: ClusterOptions, *, strict: bool = True
) -> set[Resource]:
    excluded = set()
    for name in options.exclude_kinds:
        matches = {resource for resource in resources if resource.is_called(name)}
        if not matches and resources and strict:
            # Continuing would collect the kind that the operator wanted to exclude.
            plurals = [resource.plural for resource in resources]
            raise KubecoronerError(
                f"--exclude-kind {name}: the cluster lists no such kind."
                + did_you_mean(name.lower(), plurals)
            )
        excluded |= matches
    return excluded


def left_out_namespaces(options: ClusterOptions) -> Iterator[Coverage]:
    skipped = partial(Coverage, source="objects", status="skipped")
    for name in options.exclude_namespaces:
        detail = "left out by --exclude-namespace"
        yield skipped(target=f"namespace {name}", namespace=name, detail=detail)
    if options.namespaces:
        detail = f"left out by -n {','.join(options.namespaces)}"
        yield skipped(target="all other namespaces", detail=detail)


def check_namespaces_exist(
    client: ApiClient, resources: list[Resource], options: ClusterOptions
) -> None:
    """If the user may list them."""
    for resource in resources if options.namespaces or options.exclude_namespaces else ():
        if resource.name == "namespaces":
            with suppress(IncompleteError):
                pages = list_objects(client, resource, None)
                _check_among({item.name for page in pages for item in page}, options)


def _check_among(namespaces: set[str], options: ClusterOptions) -> None:
    for namespace in options.namespaces + options.exclude_namespaces:
        if namespace not in namespaces:
            raise KubecoronerError(
                f"The cluster has no namespace {namespace!r}."
                + did_you_mean(namespace, sorted(namespaces))
            )


def scope_of_kind(resource: Resource, namespace: str | None) -> Coverage:
    return Coverage(
        source="objects",
        target=resource.name,
        api_group=resource.group,
        kind=resource.kind,
        namespace=namespace,
        status="complete",
    )
