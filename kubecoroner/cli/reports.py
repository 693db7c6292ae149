"""A report as the text of a document, in each format."""

import msgspec

from kubecoroner.analysis.diagnosis.fleet import FleetReport
from kubecoroner.analysis.diagnosis.rules import Rulebook
from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.open_bundle import OpenBundle
from kubecoroner.analysis.render import fleet as fleet_pages
from kubecoroner.analysis.render.markdown import render_markdown
from kubecoroner.analysis.render.pen import Pen
from kubecoroner.analysis.render.text import text_lines
from kubecoroner.terminal import printable_json


def site_document(
    format: str, report: Report, bundle: OpenBundle, rulebook: Rulebook, pen: Pen
) -> str:
    match format:
        case "json":
            return json_document(report)
        case "markdown":
            return render_markdown(report)
        case "html":
            from kubecoroner.analysis.render.html import site_page

            return site_page(report, bundle.database, rulebook)
        case _:
            return pen.page(text_lines(report, pen))


def fleet_document(format: str, fleet: FleetReport, pen: Pen) -> str:
    match format:
        case "json":
            return json_document(fleet.as_json())
        case "markdown":
            return fleet_pages.render_markdown(fleet)
        case "html":
            from kubecoroner.analysis.render.html import fleet_page

            return fleet_page(fleet)
        case _:
            return pen.page(fleet_pages.text_lines(fleet, pen))


def json_document(report: object) -> str:
    return printable_json(msgspec.json.format(msgspec.json.encode(report))) + "\n"
