"""Commands that look after bundles."""

from kubecoroner.cli import output
from kubecoroner.cli.options import Bundle


def info(bundle: Bundle) -> None:
    """Show what a bundle holds, what was removed from it, and what it lacks."""
    from kubecoroner.analysis.open_bundle import OpenBundle
    from kubecoroner.analysis.render.inventory import render_inventory

    with OpenBundle(bundle) as opened, output.stdout() as out:
        out.write(render_inventory(opened, output.terminal_width()))
