"""Credentials that can be recognised by their look, or by the name that they stand under.

Each pattern runs in polars, to find the few texts that hold one, and then in `re`, to replace its
group `value`. So they keep to what both understand: no look-around, and ASCII classes.
"""

import re
from dataclasses import dataclass
from functools import cached_property

# The last word decides: DB_PASSWORD is a credential, and MAX_TOKENS or secretName is not.
NAME = (
    r"(?:pass(?:word|wd|phrase)|[_.-]pass|[_.-]pwd|secret|token|credentials?"
    r"|(?:api|access|secret|private|signing|encryption|master|license|account)[_.-]?key|key-data)"
)
_QUOTE = r"""(?:\\*["'])"""
_BARE = r"""[^ \t\r\n"'\\&;,]+"""
# Flags, references, paths and earlier markers say where a credential is, and are none themselves.
_HARMLESS = re.compile(
    r"(?i)true|false|null|none|nil|yes|no|\d{1,5}|\*+|[$<({/|>].*|\[redacted.*|%\w|https?://[^@]*"
)
# Such keys usually hold the name of a Secret.
_NAMES_A_SECRET = re.compile(
    r"(?i)(existing|tls|pull|cert|ref|admin|auth|[/-])[_-]?secret$|^secret$"
)
_OBJECT_NAME = re.compile(r"[a-z][a-z0-9]{0,19}([/.-][a-z0-9]{1,19})*")


@dataclass(frozen=True)
class Pattern:
    reason: str
    clues: tuple[str, ...]  # a text with none of these, in any case, is not searched
    expression: str

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.expression)


_NAME_CLUES = ("pass", "pwd", "secret", "token", "credential", "key")
PATTERNS = (
    Pattern(
        "private key",
        ("private key",),
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<value>(?:[^-]|-[^-]){20,})",
    ),
    # "-----BEGIN", then the start of PRIVATE, RSA, EC or OPENSSH, in base64.
    Pattern(
        "private key",
        ("LS0tLS1CRUdJTi",),
        r"(?P<value>LS0tLS1CRUdJTi(?:BQUklW|BSU0EgUFJ|BFQyBQUk|BPUEVO)[A-Za-z0-9+/=]+)",
    ),
    Pattern(
        "JWT", ("eyJ",), r"(?P<value>eyJ[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*)"
    ),
    Pattern(
        "authorization header",
        ("authorization",),
        r"(?i)authorization[^a-z0-9]{1,8}(?:bearer|basic|token) (?P<value>[a-z0-9._~+/=-]{6,})",
    ),
    Pattern("bearer token", ("bearer ",), r"Bearer (?P<value>[A-Za-z0-9._~+/=-]{20,})"),
    Pattern(
        "join token", ("::server:", "::node:"), r"K10[0-9a-f]{64}::[a-z]+:(?P<value>[!#-\[\]-~]+)"
    ),
    Pattern(
        "join token",
        ("token",),
        r"(?i:token)[^a-zA-Z0-9]{1,8}[a-z0-9]{6}\.(?P<value>[a-z0-9]{16})",
    ),
    Pattern("URL password", ("://",), r"""://[^ /:@"']*:(?P<value>[^ \n/"']+)@"""),
    Pattern("URL password", ("@tcp(",), r"""[A-Za-z0-9_]:(?P<value>[^ \n:"']+)@tcp\("""),
    Pattern(
        "cloud key",
        ("AKIA", "ASIA", "AIza", "LTAI", "ghp_", "github_pat_", "glpat-", "xoxb-", "xoxp-"),
        r"(?P<value>A[KS]IA[A-Z0-9]{16}|AIza[A-Za-z0-9_-]{35}|LTAI[A-Za-z0-9]{12,20}"
        r"|(?:ghp_|github_pat_|glpat-|xox[bp]-)[A-Za-z0-9_-]{20,})",
    ),
    Pattern(
        "registry password",
        ('"auth\\', '"auth"'),
        rf'"auth{_QUOTE}: ?{_QUOTE}(?P<value>[A-Za-z0-9+/]{{12,}}=*){_QUOTE}',
    ),
    *(
        Pattern(
            "named credential", _NAME_CLUES, rf"(?im)(?P<name>[a-z0-9_./-]{{0,40}}{NAME}){form}"
        )
        for form in (
            rf"""{_QUOTE}? ?[=:] ?{_QUOTE}(?P<value>[^\n"'\\]+)""",
            rf"(?:=| = )(?P<value>{_BARE})",
            rf"{_QUOTE}, ?{_QUOTE}value{_QUOTE}: ?{_QUOTE}(?P<value>[^\n\"\\]+)",
        )
    ),
    # Without quotes, `name: value` must fill its line, which `failed to fetch token: x` does not.
    Pattern(
        "named credential",
        _NAME_CLUES,
        rf"(?im)(?:^|\\n|\")[ \t-]*(?P<name>[a-z0-9_./-]{{0,40}}{NAME}): +"
        rf"(?P<value>{_BARE}) *(?:$|\\n|\")",
    ),
)

_NAMED = re.compile(f"(?i){NAME}$")


def is_named_credential(name: str, value: str) -> bool:
    return bool(_NAMED.search(name)) and not is_harmless(name, value)


def is_harmless(name: str, value: str) -> bool:
    names_a_secret = _NAMES_A_SECRET.search(name) and _OBJECT_NAME.fullmatch(value)
    return not value or bool(_HARMLESS.fullmatch(value) or names_a_secret)
