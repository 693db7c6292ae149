"""Reads the logs in a text, and what commands on a node printed."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from kubecoroner.snapshot.bundle.schema import File
from kubecoroner.snapshot.importers.contents import DumpContents, Log, in_one_part
from kubecoroner.snapshot.importers.printed import date, systemctl
from kubecoroner.snapshot.importers.text import replace_foreign_marks
from kubecoroner.snapshot.importers.transcript import pod_logs
from kubecoroner.snapshot.importers.transcript.commands import Command
from kubecoroner.snapshot.importers.transcript.host_commands import probe_output
from kubecoroner.snapshot.importers.transcript.hosts import UNNAMED_NODE, Hosts
from kubecoroner.snapshot.importers.transcript.parts import Part
from kubecoroner.snapshot.importers.transcript.remaining import RemainingText, is_noise, shifted
from kubecoroner.snapshot.logs.units import known_unit

_CRICTL_ROW = re.compile(r"([0-9a-f]{13}) .{1,300}? ago +(?:Running|Exited) +(\S+) +\d+ ")


class LogsAndFiles:
    def __init__(self, text: RemainingText, contents: DumpContents, log: Log, hosts: Hosts) -> None:
        self._text, self._contents, self._log, self._hosts = text, contents, log, hosts
        self._rules: dict[tuple[str, str], list[tuple[str, Part]]] = defaultdict(list)
        self.count = 0  # of the files and lines found

    def add_log(self, part: Part, command: Command) -> range | None:
        """The lines of the log, if the command printed one."""
        if not command.prints_a_log:
            return None
        span = self._text.output_of(part)
        # A timestamp before the command too is the terminal's. Otherwise it is the log's own.
        is_terminals = self._text.timed[part.typed_at] != self._text.kept[part.typed_at]
        lines = (self._text.lines if is_terminals else self._text.timed)[span.start : span.stop]
        is_set_off = part.sign or (command.kubectl and span.start == part.start)
        if not (is_set_off or self._text.has_log_lines(span)):
            return None  # prose that mentions the command
        if command.kubectl:
            origin = f"{self._log.origin}:{span.start + 1}"
            self._contents.logs += pod_logs.logs_in(lines, command.kubectl, origin)
        elif command.program == "crictl":
            container = self._containers.get(command.words[-1][:13])
            self._add_journal(lines, container, self._hosts.of(part))
        else:
            self._add_journal(lines, _unit_asked(command), self._hosts.of(part))
        self.count += len(span)
        self._text.take(span, keep=False)
        if not part.sign:
            self._text.take(range(part.typed_at, part.typed_at + 1))
        return span

    def add_probe(self, part: Part) -> bool:
        if not part.command or part.command.kubectl:
            return False
        span = self._text.output_of(part)
        if not (found := probe_output(part.command.words, self._text.of(span).strip("\n") + "\n")):
            return False
        host = self._hosts.of(part) or UNNAMED_NODE
        file = File(node=host, probe=found.probe, path=found.path, content=found.content)
        self._contents.files.append(file)
        if found.is_all and not part.command.filtered:
            self._contents.whole_probes.add((host, found.probe))
        self.count += 1
        if part.closed or part.command.program == "cat":
            self._text.take(span)
        return part.closed

    def add_units(self, span: range, part: Part) -> None:
        for unit in systemctl.units_in(self._text.of(span)):
            host = self._hosts.given or unit.host or self._hosts.of(part)
            self._contents.files += unit.files(host or UNNAMED_NODE)
            self._contents.units_seen += filter(None, [unit.seen])
            self._add_journal(list(unit.log_lines), _unit_called(unit.properties["Id"]), host)
            self._text.take(shifted(unit.lines, span))
            self._text.is_quoted = True
            self.count += 1

    def add_date(self) -> None:
        """`date` shows how old a journal's lines are. Another host's clock or zone may differ."""
        typed = [(part, part.command) for part in self._text.parts if part.command]
        hosts = {self._hosts.of(part) for part, each in typed if each.program == "journalctl"}
        for part, command in typed:
            if command.words == ("date",) and hosts == {self._hosts.of(part)}:
                printed = self._text.of(self._text.output_of(part))
                self._contents.units_seen += filter(None, [date.time_in(printed)])

    def keep_rules(self, probe: str, content: str, part: Part) -> None:
        """`add_rules` joins the pieces of one host and probe."""
        host = self._hosts.of(part) or UNNAMED_NODE
        self._rules[host, probe].append((content, part))

    def add_rules(self) -> None:
        """Packet rules and metrics, which may come in several pieces."""
        has_prose = self._rules and not is_noise(self._text.lines)
        for (host, probe), found in self._rules.items():
            content = replace_foreign_marks("".join(text for text, _ in found))
            name = self._log.origin.rpartition("/")[2]
            path = "/proc/net/ip_vs" if re.search(r"(?m)^TCP +[0-9A-F]{8}:", content) else name
            self._contents.files.append(File(node=host, probe=probe, path=path, content=content))
            is_cut = has_prose or any(part.command and part.command.filtered for _, part in found)
            if not is_cut and (probe != "iptables" or "*nat" in content):
                self._contents.whole_probes.add((host, probe))
        self.count += len(self._rules)

    @cached_property
    def _containers(self) -> dict[str, str]:
        """The names that `crictl ps` gives, by the start of each container's id."""
        return {row[1]: row[2] for line in self._text.kept if (row := _CRICTL_ROW.match(line))}

    def _add_journal(self, lines: list[str], unit: str | None, host: str | None) -> None:
        if text := "\n".join(lines).strip("\n"):
            log = replace(
                self._log, node=host, node_is_a_guess=not self._hosts.given, file_name=None
            )
            self._contents.logs.append(replace(log, parts=in_one_part(f"{text}\n"), unit=unit))


def _unit_asked(journalctl: Command) -> str | None:
    units = re.findall(r" (?:-[a-z]*u ?|--unit[ =])([\w@.-]+)(?!\S)", " ".join(journalctl.words))
    return _unit_called(units[0]) if len(units) == 1 else None


def _unit_called(name: str) -> str:
    return known_unit(name) or name.removesuffix(".service")
