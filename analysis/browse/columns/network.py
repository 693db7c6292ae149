"""The columns of Services, and of what leads to them."""

from kubecoroner.analysis.browse.columns.cells import (
    AGE,
    NONE,
    UNSET,
    Columns,
    field,
    joined,
    labels,
    selector,
)
from kubecoroner.analysis.browse.object_fields import Fields


def _balancers(item: Fields) -> list[str]:
    entries = item.each("status.loadBalancer.ingress")
    return sorted({str(each.get("ip") or each.get("hostname")) for each in entries})


def _external_ip(service: Fields) -> object:
    if service.get("spec.type") == "ExternalName":
        return service.get("spec.externalName", NONE)
    empty = "<pending>" if service.get("spec.type") == "LoadBalancer" else NONE
    return joined([*_balancers(service), *service.all("spec.externalIPs[*]")], empty)


def _service_ports(service: Fields) -> str:
    return joined(
        ":".join(map(str, port.all("port") + port.all("nodePort")))
        + f"/{port.get('protocol', 'TCP')}"
        for port in service.each("spec.ports")
    )


def _endpoints(item: Fields) -> str:
    def address(ip: object, port: int | None) -> object:
        return ip if port is None else f"[{ip}]:{port}" if ":" in str(ip) else f"{ip}:{port}"

    addresses = (
        address(ip, port)
        for subset in item.each("subsets")
        for port in subset.all("ports[*].port") or [None]
        for ip in subset.all("addresses[*].ip")
    )
    return joined(addresses, "" if item.each("subsets") else NONE, 3)


def _reference(item: Fields, at: str, kind: str, group: str, *names: str) -> str:
    """Such as `services/shop/web`."""
    qualified = ".".join(filter(None, (item.get(f"{at}.{part}") for part in (kind, group))))
    parts = (qualified, *(item.get(f"{at}.{name}") for name in names))
    return "/".join(map(str, filter(None, parts))) or NONE


COLUMNS: dict[str, Columns] = {
    "service": {
        "TYPE": field("spec.type"),
        "CLUSTER-IP": field("spec.clusterIP"),
        "EXTERNAL-IP": _external_ip,
        "PORT(S)": _service_ports,
        **AGE,
        "+SELECTOR": labels("spec.selector"),
    },
    "endpoints": {"ENDPOINTS": _endpoints, **AGE},
    "endpointslice.discovery.k8s.io": {
        "ADDRESSTYPE": field("addressType"),
        "PORTS": field("ports[*].port", UNSET, 3),
        "ENDPOINTS": field("endpoints[*].addresses[*]", UNSET, 3),
        **AGE,
    },
    "ingress.networking.k8s.io": {
        "CLASS": field("spec.ingressClassName"),
        "HOSTS": field("spec.rules[*].host", "*", 3),
        "ADDRESS": lambda ingress: joined(_balancers(ingress), ""),
        "PORTS": lambda ingress: "80, 443" if ingress.get("spec.tls") else "80",
        **AGE,
    },
    "ingressclass.networking.k8s.io": {
        "CONTROLLER": field("spec.controller"),
        "PARAMETERS": lambda item: _reference(item, "spec.parameters", "kind", "apiGroup", "name"),
        **AGE,
    },
    "networkpolicy.networking.k8s.io": {"POD-SELECTOR": selector("spec.podSelector"), **AGE},
    "ipaddress.networking.k8s.io": {
        "PARENTREF": lambda item: _reference(
            item, "spec.parentRef", "resource", "group", "namespace", "name"
        )
    },
    "servicecidr.networking.k8s.io": {"CIDRS": field("spec.cidrs[*]"), **AGE},
}
