"""Requests and answers, as the Kubernetes API shapes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Self

import msgspec


@dataclass(frozen=True)
class Answer:
    body: Iterable[bytes]
    code: int = 200
    content_type: str = "application/json"
    warnings: Sequence[str] = ()
    stays_open: float = 0  # seconds after the body, in which a watch or `logs -f` gets nothing

    @classmethod
    def of(cls, document: object, code: int = 200, warnings: Sequence[str] = ()) -> Self:
        return cls([msgspec.json.encode(document)], code, warnings=warnings)


class StatusError(Exception):
    """kubectl prints it as `Error from server (REASON): MESSAGE`."""

    def __init__(self, code: int, reason: str, message: str, **details: str) -> None:
        super().__init__(message)
        status = {"status": "Failure", "message": message, "reason": reason, "code": code}
        document = {"kind": "Status", "apiVersion": "v1", "metadata": {}, "details": details}
        self.answer = Answer.of(document | status, code)


def bad_request(message: str) -> StatusError:
    return StatusError(400, "BadRequest", message)


def not_collected(message: str) -> StatusError:
    """Clients go on after a 403 without that part. They would take a 404 for "there was none"."""
    return StatusError(403, "NotCollected", message)


def read_only(action: str) -> StatusError:
    return StatusError(405, "MethodNotAllowed", f"This is a bundle, not a cluster: {action}.")


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""

    def flag(self, name: str) -> bool:
        return self.query.get(name, "false").lower() not in ("false", "0")

    def number(self, name: str) -> int | None:
        text = self.query.get(name)
        if text and not (text.isascii() and text.isdecimal() and len(text) < 19):
            raise bad_request(f"{name} must be a whole number, not {text!r}")
        return int(text) if text else None

    @property
    def timeout(self) -> float:
        return self.number("timeoutSeconds") or inf
