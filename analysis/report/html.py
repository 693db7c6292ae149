"""The report as one page, which needs no other file and may load none."""

from base64 import b64encode
from collections import Counter
from datetime import UTC, tzinfo
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.diagnosis.fleet import FleetReport
from kubecoroner.analysis.diagnosis.rulebook import Rulebook
from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.report import chart, context, incident_words, outline
from kubecoroner.analysis.report import fleet_summary as fleet_words
from kubecoroner.analysis.report.evidence_queries import EvidenceQueries
from kubecoroner.analysis.report.size_limits import findings_left_out, fitted
from kubecoroner.terminal import printable
from kubecoroner.version import __version__
from kubecoroner.wording import counted

MAX_BYTES = 2_000_000
_PACKAGE = "kubecoroner.analysis.report"


def site_page(report: Report, database: Database, rulebook: Rulebook, zone: tzinfo = UTC) -> str:
    roots = outline.outline(report)
    nodes = context.list_nodes(database)
    return _page(
        "site.html",
        title=report.site.bundle,
        verdict=report.verdict,
        report=report,
        roots=roots,
        rules={rule.id: rule for rule in rulebook.rules},
        proofs=EvidenceQueries(database).for_page(roots),
        at=database.at,
        zone=str(zone),
        activity=context.count_activity(database, zone, report.incidents),
        nodes=nodes,
        architectures=Counter(node.architecture or "unknown" for node in nodes).most_common(8),
        outline=outline,
        chart=chart,
        incident_words=incident_words,
        findings_left_out=findings_left_out,
    )


def fleet_page(fleet: FleetReport) -> str:
    sites = fleet_words.worst_sites_first(fleet)
    return _page(
        "fleet.html",
        title=f"Fleet of {counted(len(sites), 'site')}",
        verdict=fleet.verdict,
        causes=fleet.causes,
        sites=sites,
        reports=fleet.reports,
        words=fleet_words,
        outline=outline,
    )


def _page(template_name: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_printable,
    )
    environment.filters |= {"counted": counted, "digest": _digest}
    template = environment.get_template(template_name)
    assets = {"style": _asset("report.css"), "script": _asset("report.js"), "version": __version__}
    return fitted(
        lambda limits: template.generate(values, limits=limits, **assets), MAX_BYTES, _size
    )


def _size(text: str) -> int:
    return len(text.encode()) + text.count("\n")  # Windows writes a newline as two bytes


def _printable(value: object) -> object:
    return printable(value) if type(value) is str else value


def _asset(name: str) -> Markup:
    return Markup((files(_PACKAGE) / "templates" / name).read_text(encoding="utf-8"))


def _digest(asset: str) -> str:
    """How a Content-Security-Policy names the one style or script that it allows."""
    return f"sha256-{b64encode(sha256(asset.encode()).digest()).decode()}"
