"""Opens a bundle by copying its known members into a private folder."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle import limits
from kubecoroner.snapshot.bundle.footer import footer_problem
from kubecoroner.snapshot.bundle.locate import (
    BLOCK,
    DAMAGE,
    ForeignError,
    Package,
    PackageFile,
    check_free_space,
    open_package,
)
from kubecoroner.snapshot.bundle.manifest import (
    FORMAT,
    FORMAT_VERSION,
    MANIFEST,
    Capture,
    Manifest,
    Member,
)
from kubecoroner.snapshot.bundle.schema import FORMAT_1_TABLES, TABLES, Table
from kubecoroner.version import __version__

# Far enough inside Python's dates that no offset leads out of them.
_YEARS = range(1000, 9000)
_MAX_CLOCK_OFFSET = 10**10
_MAX_UTC_OFFSET = 86400


class NotABundleError(KubecoronerError):
    """It is something else, rather than a damaged bundle."""


class DamagedError(KubecoronerError):
    """It is a bundle, but not as it was written."""

    def __init__(self, bundle: Path, *problems: str) -> None:
        super().__init__(
            f"{bundle} is damaged: {'; '.join(problems)}. "
            "Compare its SHA-256 with that of the original file."
        )
        self.problems = problems


@dataclass(frozen=True)
class Examination:
    manifest: Manifest
    damage: dict[Table, str]  # the rest of a sentence that starts with the member's name
    extras: list[str]


class _Signature(msgspec.Struct):
    """The part of the manifest that every format version keeps."""

    format: str
    format_version: int


def unpack(bundle: Path, folder: Path) -> Manifest:
    """Copy each table to `folder` under its member name, checking it against the manifest."""
    found = examine(bundle, folder)
    if found.damage:
        raise DamagedError(bundle, *(f"{t.member} {how}" for t, how in found.damage.items()))
    return found.manifest


def examine(bundle: Path, folder: Path) -> Examination:
    """Like `unpack`, but damage to tables is returned. Any other damage raises DamagedError."""
    try:
        with open_package(bundle, folder) as package:
            manifest = _read_manifest(bundle, package)
            check_free_space(sum(entry.size for entry in package.members.values()), folder)
            with ThreadPoolExecutor(len(TABLES)) as pool:
                outcomes = pool.map(partial(_extract, package, manifest, folder), manifest.tables)
                problems = dict(zip(manifest.tables, outcomes, strict=True))
    except ForeignError as reason:
        raise NotABundleError(f"{bundle} is not a kubecoroner bundle: {reason}.") from reason
    except limits.LimitError as excess:
        raise KubecoronerError(f"{bundle} is too large to open: it has {excess}.") from excess
    except OSError as error:
        raise KubecoronerError(f"Cannot read {bundle}: {error.strerror or error}.") from error
    except DAMAGE as error:
        raise DamagedError(bundle, str(error)) from error
    extras = package.extras + sorted(
        package.members.keys() - {MANIFEST, *(t.member for t in problems)}
    )
    return Examination(manifest, {t: how for t, how in problems.items() if how}, extras)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(bundle: Path, package: Package) -> Manifest:
    entry = package.members.get(MANIFEST)
    if entry is None:
        raise _without_manifest(bundle, package, "is missing")
    limits.enforce(entry.size, limits.MANIFEST_BYTES, f"bytes in {MANIFEST}")
    try:
        with entry.open() as member:
            text = b"".join(iter(lambda: member.read(BLOCK), b""))
        _check_signature(bundle, msgspec.json.decode(text, type=_Signature))
        manifest = msgspec.json.decode(text, type=Manifest)
        _check_captures(manifest.captures)
    except (*DAMAGE, msgspec.DecodeError) as error:
        raise _without_manifest(bundle, package, f"cannot be read ({error})") from error
    return manifest


def _without_manifest(bundle: Path, package: Package, how: str) -> DamagedError:
    absent = [f"{t.member} is missing" for t in FORMAT_1_TABLES if t.member not in package.members]
    return DamagedError(bundle, f"{MANIFEST} {how}", *absent)


def _check_signature(bundle: Path, signature: _Signature) -> None:
    if signature.format != FORMAT:
        raise ForeignError(f"its {MANIFEST} is from another program")
    if signature.format_version > FORMAT_VERSION:
        raise KubecoronerError(
            f"{bundle} has format version {signature.format_version}, and kubecoroner "
            f"{__version__} reads up to {FORMAT_VERSION}. Upgrade kubecoroner."
        )
    if signature.format_version < 1:
        raise ValueError(f"there is no format version {signature.format_version}")


def _check_captures(captures: list[Capture]) -> None:
    if len({capture.id for capture in captures}) < len(captures):
        raise ValueError("two captures have the same id")
    for capture in captures:
        for time in filter(None, (capture.started, capture.ended)):
            if time.tzinfo is None or time.year not in _YEARS:
                raise ValueError(f"a capture's time, {time}, has no zone or is out of range")
        if abs(capture.clock_offset or 0) > _MAX_CLOCK_OFFSET:
            raise ValueError("a capture's clock_offset is out of range")
        if abs(capture.utc_offset or 0) > _MAX_UTC_OFFSET:
            raise ValueError("a capture's utc_offset is out of range")


def _extract(package: Package, manifest: Manifest, folder: Path, table: Table) -> str | None:
    """What is wrong with the table, if anything."""
    entry, expected = package.members.get(table.member), manifest.members.get(table.member)
    if entry is None:
        return "is missing"
    if expected is None:
        return "is not in the manifest"
    copy = folder / table.member
    return _copy(entry, expected, copy) or footer_problem(copy, table, expected.rows)


def _copy(entry: PackageFile, expected: Member, target: Path) -> str | None:
    digest = hashlib.sha256()
    try:
        with entry.open() as member, target.open("wb") as copy:
            if entry.size != expected.size:
                return f"has {entry.size:,} bytes, where the manifest says {expected.size:,}"
            while copy.tell() <= expected.size and (block := member.read(BLOCK)):
                digest.update(block)
                copy.write(block)
    except DAMAGE as error:
        return f"cannot be read ({str(error) or 'it ends early'})"
    return None if digest.hexdigest() == expected.sha256 else "does not match its checksum"
