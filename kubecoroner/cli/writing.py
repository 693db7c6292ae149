"""The options of every command that writes a bundle."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kubecoroner.cli.options import Anonymize, EncryptTo, Force, Hide, MaxSize, NewBundle
from kubecoroner.cli.output import warn
from kubecoroner.errors import KubecoronerError

if TYPE_CHECKING:
    from kubecoroner.snapshot.bundle.writer import BundleWriter, Rewriter


@dataclass(frozen=True)
class Writing:
    output: NewBundle
    anonymize: Anonymize = None
    hide: Hide = None
    encrypt_to: EncryptTo = None
    max_size: MaxSize = None
    force: Force = False

    def writer(self) -> "BundleWriter":
        from kubecoroner.snapshot.bundle.age_keys import read_recipients
        from kubecoroner.snapshot.bundle.encryption import Encryption
        from kubecoroner.snapshot.bundle.writer import BundleWriter
        from kubecoroner.snapshot.logs.budget import LogBudget

        return BundleWriter(
            self.output,
            force=self.force,
            limit=LogBudget(self.max_size) if self.max_size else None,
            encryption=Encryption(read_recipients(self.encrypt_to)) if self.encrypt_to else None,
            rewriter=self._anonymizer(),
        )

    def _anonymizer(self) -> "Rewriter | None":
        if not self.anonymize:
            if self.hide:
                raise KubecoronerError("--hide needs a map for its stand-ins; add --anonymize MAP.")
            return None
        if self.anonymize.resolve() == self.output.resolve():
            raise KubecoronerError(f"{self.output} cannot be both the bundle and the map.")
        from kubecoroner.snapshot.anonymize.anonymizer import Anonymizer

        return Anonymizer(self.anonymize, self.hide or [], warn)
