"""The strings of a JSON document, and what their place in it says about them."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from kubecoroner.snapshot.redact.patterns import NAME, NAMED, is_named_credential

# A chart's default password is often its own name. Replacing that here would cut the links between
# objects, and hide nothing: every user of the cluster can read its names and labels.
_NAMES = frozenset(
    {
        "name",
        "generateName",
        "namespace",
        "uid",
        "selector",
        "serviceAccount",
        "serviceAccountName",
        "serviceName",
        "secretName",
        "claimName",
        "nodeName",
        "image",
    }
)
_LABELS = frozenset({"labels", "matchLabels", "nodeSelector", "selector"})

# What a role needs, beyond the clues of the patterns.
CLUE = (
    rf'(?i:"name": ?"[^"]*{NAME}" ?(?:\}}|, ?"[^v])|"(?:--?)?(?:pass|pwd)"|{NAME}": ?\[ ?")'
    r'|"binaryData"|["/](?:curl|redis-cli|sshpass|mysql[a-z]*)", ?"'
)
_FLAG = re.compile(r"--?[\w-]+")
_PASSWORD_FLAGS = {
    "curl": re.compile(r"(?:-u|--user) \S*:\S+"),
    "redis-cli": re.compile(r"-a \S+"),
    "sshpass": re.compile(r"-p \S+"),
    "mysql": re.compile(r"\S* -p\S+"),
    "mysqladmin": re.compile(r"\S* -p\S+"),
    "mysqldump": re.compile(r"\S* -p\S+"),
}

Role = Literal["name", "Secret value", "binary data", "command's password", "named credential", ""]
Slot = tuple[Any, Any, Role]  # a string's container, its key or index there, and its role


def is_json(text: str) -> bool:
    if not text.lstrip().startswith(("{", "[")):
        return False
    try:
        msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def slots_of(tree: Any) -> Iterator[Slot]:
    """A role other than `name` is a reason to remove the whole string."""
    pending: list[tuple[Any, str, Role]] = [(tree, "", "")]
    while pending:
        parent, name, role = pending.pop()
        if isinstance(parent, dict):
            for key, child in parent.items():
                if type(child) is str:
                    yield parent, key, role or _role_in_mapping(parent, key)
                elif child and key != "fieldsV1":
                    pending.append((child, key, _role_below(parent, key)))
        elif isinstance(parent, list):
            for index, child in enumerate(parent):
                if type(child) is str:
                    yield parent, index, role or _role_in_list(parent, index, name)
                else:
                    pending.append((child, name, ""))


def _role_below(parent: dict[str, Any], key: str) -> Role:
    if key in _LABELS:
        return "name"
    if key in ("data", "stringData") and parent.get("kind") == "Secret":
        return "Secret value"
    return "binary data" if key == "binaryData" else ""


def _role_in_mapping(parent: dict[str, Any], key: str) -> Role:
    if key in _NAMES:
        return "name"
    name = str(parent.get("name", "")) if key == "value" else key
    return NAMED if is_named_credential(name, parent[key]) else ""


def _role_in_list(items: list[Any], index: int, name: str) -> Role:
    before, text = str(items[index - 1]) if index else "", items[index]
    flag = _PASSWORD_FLAGS.get(str(items[0]).rpartition("/")[2])
    if flag and flag.fullmatch(f"{before} {text}") and "$(" not in text:
        return "command's password"
    if _FLAG.fullmatch(before) and not text.startswith("-"):
        name = before
    return NAMED if is_named_credential(name, text) else ""
