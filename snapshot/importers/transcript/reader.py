"""Reads each part of a text by itself, and adds what it holds to a dump's contents."""

from bisect import bisect_left
from dataclasses import replace

from kubecoroner.snapshot.importers.contents import DumpContents, Log, in_one_part
from kubecoroner.snapshot.importers.printed.custom_kinds import CustomKinds
from kubecoroner.snapshot.importers.printed.model import Asked
from kubecoroner.snapshot.importers.printed.outputs import Output
from kubecoroner.snapshot.importers.recognisers import first_unread_line, pieces_of
from kubecoroner.snapshot.importers.transcript.hosts import Hosts
from kubecoroner.snapshot.importers.transcript.logs_and_files import LogsAndFiles
from kubecoroner.snapshot.importers.transcript.objects import Objects
from kubecoroner.snapshot.importers.transcript.parts import Part
from kubecoroner.snapshot.importers.transcript.prompts import hosts_in_sentences
from kubecoroner.snapshot.importers.transcript.remaining import RemainingText


class Transcript:
    """Each reader takes its lines out of the text. What is left is prose, or a log."""

    def __init__(
        self, text: str, contents: DumpContents, log: Log, node_name: str | None = None
    ) -> None:
        """`log` is the whole text, taken as a log."""
        self._contents, self._log = contents, log
        self._text = RemainingText(text)
        self._custom = CustomKinds(text)
        hosts = Hosts(node_name, log.node)
        self._objects = Objects(self._text, contents, hosts)
        self._files = LogsAndFiles(self._text, contents, log, hosts)
        self._left_over = 0

    @property
    def count(self) -> int:
        """Of the objects, files and lines found."""
        return self._objects.count + self._files.count + self._left_over

    @property
    def has_commands(self) -> bool:
        return any(part.command for part in self._text.parts)

    def read_outputs(self) -> None:
        self._files.add_date()
        for part in self._text.parts:
            if part.start < part.stop or part.command:
                self._read(part)
        self._files.add_rules()
        if self._text.is_quoted or any(part.sign for part in self._text.parts):
            self._contents.add_text(self._log.origin, "\n".join(self._text.kept))

    def read_the_rest(self) -> None:
        left = self._text.lines
        hosts = {p.host for p in self._text.parts if any(map(str.strip, left[p.start : p.stop]))}
        if self._log.node_is_a_guess and len(hosts) == 1:  # a prompt knows better than a folder
            self._log = replace(self._log, node=hosts.pop() or self._log.node)
        if self._text.is_one_log:
            self._contents.logs.append(self._log)
            self._left_over += len(self._text.lines) - 1
            return
        for lines in self._text.rest():
            parts = in_one_part("\n".join(lines) + "\n")
            self._contents.logs.append(replace(self._log, parts=parts, unit=None, file_name=None))
            self._left_over += len(lines)

    def _read(self, part: Part) -> None:
        if part.command and (log := self._files.add_log(part, part.command)) is not None:
            if log.stop < part.stop:
                self._read(Part(log.stop, part.stop, host=part.host))
            return
        if self._files.add_probe(part):
            return
        kubectl = part.command.kubectl if part.command else None
        output = Output(
            self._log.origin,
            by_kubectl=bool(kubectl),
            namespace=kubectl.namespace if kubectl else None,
            everywhere=bool(kubectl and kubectl.everywhere),
        )
        printed = self._text.lines[part.start : part.stop]
        asked = Asked(kubectl.kinds, kubectl.namespace, kubectl.names) if kubectl else Asked()
        if kubectl and kubectl.verb == "get":
            asked = replace(asked, kinds=asked.kinds + self._custom.typed(kubectl.other_kinds))
        count = self.count
        for span in self._text.spans(part):
            self._objects.add_printed(span, asked, output)
            self._files.add_units(span, part)
            self._add_pieces(span, part, output)
        if kubectl:
            self._objects.add_answer(part, printed, output, understood=self.count > count)
        if output.objects or output.whole or output.errors:
            self._contents.outputs.append(output)
        if kubectl and self.count > count:
            self._text.take(range(part.typed_at, part.typed_at + 1))

    def _add_pieces(self, span: range, part: Part, output: Output) -> None:
        if not (text := self._text.of(span)):
            return
        pieces = pieces_of(text, span.start + 1)
        if line := first_unread_line(text, pieces):
            where = span.start + line
            why = "are cut, wrapped or misaligned, or lack a name"
            self._contents.unread = f"the objects at line {where} {why}"
        prompts = hosts_in_sentences(text) if pieces else []
        for piece in pieces:
            above = bisect_left(prompts, (piece.start, ""))
            typed = replace(part, host=prompts[above - 1][1]) if above else part
            if piece.probe:
                self._files.keep_rules(piece.probe, piece.content, typed)
            else:
                self._objects.add_documents(piece, text, typed, output)
        if pieces:
            self._text.cut_out(span, text, pieces)
