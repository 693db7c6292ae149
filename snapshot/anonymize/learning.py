"""Learns a site's hosts, domains and machine ids from all of its evidence."""

import re
from collections.abc import Callable, Iterable

import polars as pl

from kubecoroner.snapshot.anonymize.encoded import hidden_texts
from kubecoroner.snapshot.anonymize.map_file import SiteMap
from kubecoroner.snapshot.anonymize.names import ends_like_a_domain, registered_part
from kubecoroner.snapshot.anonymize.public_names import (
    PACKAGE_STARTS,
    PUBLIC_DOMAINS,
    SECOND_LEVELS,
    SHARED_DOMAINS,
    SURE_ENDINGS,
    is_ordinary,
)
from kubecoroner.snapshot.anonymize.stand_ins import StandIns
from kubecoroner.snapshot.anonymize.tokens import ESCAPE, any_of
from kubecoroner.snapshot.bundle.schema import CHANGES, FILES, LOGS, OBJECTS, YURTHUB_CACHE, Table

TEXT_COLUMNS = {
    OBJECTS: "json",
    CHANGES: "json",
    YURTHUB_CACHE: "json",
    LOGS: "message",
    FILES: "content",
}

_NAME = "[0-9A-Za-z][0-9A-Za-z.-]*"
_IS = r"[\\\"' :=]{1,8}"
_ENDING = any_of([*SURE_ENDINGS, *map(str.upper, SURE_ENDINGS)])
_DOMAIN_CORE = rf"\.(?:{_ENDING})(?:[^0-9A-Za-z-]|$)"
_DOMAIN = rf"[0-9A-Za-z.%\\-]+\.(?:{_ENDING})[0-9A-Za-z.-]*"
# Each has one group. They are searched for together.
_MACHINE_ID = (
    rf"(?:(?:[Mm]achine|[Bb]oot|MACHINE|BOOT)[ _-]?(?:ID|[Ii]d){_IS}|[Ss]ystem ?UUID{_IS}"
    r"|/log/journal/)([0-9A-Fa-f-]{32,36})"
)
_INSTANCE = r"aws:///[a-z0-9-]*/(i-[0-9a-f]{8,17})"
_HOST_IN_USE = (
    rf"(?:://(?:[^/@ \"]{{1,99}}@)?|lookup |\"(?:host|server|externalName)\": ?\"(?:\*\.)?)"
    rf"({_NAME})"
)
_MAIL_DOMAIN = r"@([a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+)"
_NODE_IN_TEXT = rf"(?:[ \"]node[ =]\\?\"|--hostname-override[= ]\"?|--node-name[= ])({_NAME})"
_IN_TEXT = (_MACHINE_ID, _INSTANCE, _HOST_IN_USE, _MAIL_DOMAIN, _NODE_IN_TEXT)

_NODE_IN_OBJECT = (
    rf'"(?:nodeName|kubernetes\.io/hostname)": ?"({_NAME})"',
    rf'"address": ?"({_NAME})", ?"type": ?"(?:Hostname|InternalDNS|ExternalDNS)"',
    rf'"type": ?"(?:Hostname|InternalDNS|ExternalDNS)", ?"address": ?"({_NAME})"',
    rf'"kind": ?"Node", ?"name": ?"({_NAME})"',
    rf'"component": ?"kubelet", ?"host": ?"({_NAME})"',
)
_REGISTRY = rf'"image": ?"({_NAME}(?::[0-9]+)?)/'
_HOST_LIST = r'"(?:hosts|dnsNames|hostnames)": ?\[([^\]]*)\]'
_SETTING = (
    r'(?:HOSTS?|HOSTNAME|SERVERS?|DOMAIN|NO_PROXY|no_proxy|[hH]ost)(?:", ?"value": ?"|=|: )'
    r"([0-9A-Za-z.,:/*-]+)"
)
_MACHINES = (
    r'"(?:hostnames": ?\[|nfs": ?\{(?:"path": ?"[^"]*", ?)?"server": ?)'
    r'((?:"[0-9A-Za-z.-]+",? ?)+)'
)
_SEARCH = r'(?m)^(?:search|domain)[ \t]+([^\n#]*)|"searches": ?\[([^\]]*)\]'
_KIND_NAMES = rf'"(?:plural|singular|singularName)": ?"({_NAME})"'
_SPELLED_ADDRESS = re.compile(r"(?:ip-|ec2-)?[0-9]+(?:-[0-9]+){3}")
_ESCAPES = re.compile(rf"{ESCAPE}|%2f|%3a|[\\%]")


class Learner:
    """Gathers candidates from each batch of rows. `teach` judges them when all are known."""

    def __init__(self) -> None:
        self.in_cluster: set[str] = set()
        self.nodes: set[str] = set()
        self._namespaces: set[str] = set()
        self._services: set[str] = set()
        self._other_hosts: set[str] = set()
        self._hosts_in_use: set[str] = set()
        self._domains: set[str] = set()
        self._dotted: set[str] = set()
        self._machine_ids: set[str] = set()

    def read(self, table: Table, rows: pl.DataFrame) -> None:
        if "node" in rows.columns:
            self.nodes.update(rows["node"].drop_nulls().unique())
        if "namespace" in rows.columns:
            self._namespaces.update(rows["namespace"].drop_nulls().unique())
        text = rows[TEXT_COLUMNS.get(table, "detail")].drop_nulls()
        self.read_text(text)
        decoded, certified = hidden_texts(text)
        self.read_text(pl.concat([decoded, pl.Series([*certified], dtype=pl.String)]))
        self._hosts_in_use.update(each.removeprefix("*.") for each in certified)
        if table in (OBJECTS, CHANGES):
            core = rows.filter(api_group="")
            self.nodes.update(core.filter(kind="Node")["name"])
            self._services.update(core.filter(kind="Service")["name"])
            self.in_cluster.update(rows["kind"].unique().str.to_lowercase())
        if table in (OBJECTS, CHANGES, YURTHUB_CACHE):
            self._read_objects(text)
        if table is FILES:
            self._read_files(rows)

    def read_text(self, text: pl.Series) -> None:
        self._dotted.update(_matches(text.filter(text.str.contains(_DOMAIN_CORE)), _DOMAIN))
        found = _matches(text, "|".join(_IN_TEXT))
        self._machine_ids |= _groups(found, _MACHINE_ID) | _groups(found, _INSTANCE)
        self._hosts_in_use |= _groups(found, _HOST_IN_USE) | _groups(found, _MAIL_DOMAIN)
        self._other_hosts |= _groups(found, _NODE_IN_TEXT)

    def _read_objects(self, text: pl.Series) -> None:
        patterns = [*_NODE_IN_OBJECT, _REGISTRY, _HOST_LIST, _SEARCH, _KIND_NAMES]
        self._hosts_in_use |= _names_in(_groups(_matches(text, _SETTING), _SETTING))
        self._other_hosts |= _names_in(_groups(_matches(text, _MACHINES), _MACHINES))
        found = _matches(text, "|".join(f"(?:{each})" for each in patterns))
        for pattern in _NODE_IN_OBJECT:
            self.nodes |= _groups(found, pattern)
        for registry in _groups(found, _REGISTRY):
            if "." in registry:
                self._domains.add(registry.partition(":")[0])
            elif ":" in registry:
                self._other_hosts.add(registry.partition(":")[0])
        self._hosts_in_use |= _names_in(_groups(found, _HOST_LIST))
        self._domains |= _names_in(_groups(found, _SEARCH, 2))
        self.in_cluster |= _groups(found, _KIND_NAMES)

    def _read_files(self, rows: pl.DataFrame) -> None:
        def lines(probe: str, pattern: str) -> set[str]:
            return _groups(_matches(rows.filter(probe=probe)["content"], pattern), pattern)

        self.nodes |= lines("host", rf"(?m)^hostname=({_NAME})")
        self._other_hosts |= _names_in(lines("etc-hosts", r"(?m)^[0-9a-fA-F.:]+[ \t]+([^\n#]*)"))
        self._domains |= _names_in(lines("resolv-conf", _SEARCH))
        self.in_cluster |= lines("discovery", r'"name": ?"([a-z0-9]+)"')

    def teach(self, site: SiteMap, without_addresses: Callable[[set[str]], list[str]]) -> set[str]:
        """Adds to the map. Returns the nodes whose names are ordinary words, and so stay."""
        stand_ins = StandIns(site)
        self.in_cluster |= self._namespaces | self._services

        def labels_of(names: set[str]) -> list[list[str]]:
            clean = sorted(name.lower().strip(".-") for name in without_addresses(names))
            return [name.split(".") for name in clean if re.fullmatch(r"[0-9a-z._-]+", name)]

        nodes = labels_of(self.nodes)
        others = [each for each in labels_of(self._other_hosts) if self._is_a_machine(each)]
        for first, *_ in [*nodes, *others]:
            if is_ordinary(first):
                site.plain_hosts.update([first] if first[1:] and not first.isdigit() else [])
            elif not _SPELLED_ADDRESS.fullmatch(first) and not stand_ins.find(first):
                # Tokens end at an underscore.
                for part in first.split("_"):
                    if part and not is_ordinary(part):
                        site.hosts.add(part)
                        stand_ins.of("host", part)  # numbered in order, so that lists keep theirs
        # Such a part of a node's domain is the cluster's name, which also stands alone.
        site.hosts.update(
            label
            for labels in nodes
            for label in labels[1:-2]
            if re.fullmatch(r"(?=.*[0-9-])[0-9a-z-]{8,}", label) and not is_ordinary(label)
        )
        in_use = labels_of(self._hosts_in_use | self._other_hosts)
        for labels in [
            *(each[1:] for each in nodes),
            *labels_of(self._domains),
            *(each for each in in_use if ends_like_a_domain(each)),
            *labels_of({name for token in self._dotted for name in _sure_domains(token)}),
        ]:
            if (domain := self._own_domain(labels)) and not stand_ins.find(domain):
                site.domains.add(domain)
                if domain not in SHARED_DOMAINS and not is_ordinary(domain.partition(".")[0]):
                    site.hosts.add(domain.replace(".", "-"))  # as in the name of its TLS Secret
        spelled = {*site.hosts, *(".".join(each) for each in nodes if each[0] in site.hosts)}
        site.in_variables |= {re.sub("[.-]", "_", each) for each in spelled if not each.isalnum()}
        for each in self._machine_ids - site.originals.keys():
            if len(set(each)) > 3:
                site.machine_ids |= {each.lower(), re.sub("(?<!^i)-", "", each.lower())}
        return {".".join(each) for each in nodes if each[0] in site.plain_hosts and not each[1:]}

    def _is_a_machine(self, labels: list[str]) -> bool:
        """A plain word from a message or /etc/hosts may be anything, and would change messages."""
        return labels[0] not in self.in_cluster and bool(re.search("[0-9]", labels[0]))

    def _own_domain(self, labels: list[str]) -> str | None:
        if len(labels) < 2 or not all(labels) or not labels[-1].isalpha() or labels[-1] == "arpa":
            return None
        is_service = labels[-1] in self._namespaces and labels[-2] in self._services
        if is_service or {"svc", "pod"} & set(labels[-2:]):
            return None
        registered = registered_part(labels)
        if ".".join(registered) in PUBLIC_DOMAINS or registered[0] in SECOND_LEVELS:
            return None
        return ".".join(registered)


def _sure_domains(token: str) -> Iterable[str]:
    """Not `java.net.Socket` or `os.path.local`, but `acme.com` of `acme.com.crt`."""
    for piece in _ESCAPES.split(token):
        labels = piece.strip(".-").split(".")
        if labels[0].lower() in PACKAGE_STARTS:
            continue
        if labels[-1].lower() in SURE_ENDINGS or (labels[1:] and len(registered_part(labels)) > 2):
            yield piece
        elif "com" in labels[1:]:
            yield ".".join(labels[: labels.index("com", 1) + 1])


def _matches(text: pl.Series, pattern: str) -> pl.Series:
    return text.str.extract_all(pattern).explode().drop_nulls().unique()


def _groups(matches: pl.Series, pattern: str, group: int = 1) -> set[str]:
    return set(matches.str.extract(pattern, group).drop_nulls())


def _names_in(lists: set[str]) -> set[str]:
    return {name for each in lists for name in re.findall(_NAME, each)}
