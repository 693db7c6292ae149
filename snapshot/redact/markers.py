"""The text that stands in for a removed value."""

import hmac
import secrets


class Markers:
    """Gives equal values equal markers, by a key that lives only as long as this object.

    Without the key nobody can test a guess against a marker. The key's id is part of each
    marker, so that markers from two captures are never mistaken for different values.
    """

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self.key_id = secrets.token_hex(3)

    def of(self, value: bytes) -> str:
        digest = hmac.digest(self._key, value, "sha256").hex()[:10]
        return f"[redacted:{self.key_id}:{digest}:{len(value)}B]"
