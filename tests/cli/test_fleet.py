"""`sql` and `analyze` over many bundles."""

import json

import pytest

from kubecoroner import KubecoronerError
from kubecoroner.analysis.database import catalog
from kubecoroner.opening import open_workbench
from tests.support.command import kubecoroner
from tests.support.objects import condition, node, pod, workload
from tests.support.site import Site

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """Two with a silent node, under different names, and a healthy one. All have `shop/web`."""
    folder = tmp_path_factory.mktemp("fleet")
    silent = condition("Ready", "Unknown", "NodeStatusUnknown", "Kubelet stopped posting")
    for name, ready in (("east", silent), ("west", silent), ("north", None)):
        site = Site(folder / f"{name}.zip")
        site.add(node(), node(f"{name}-7", ready=ready), pod("shop/web"))
        site.log(pod("shop/web"), f"hello from {name}")
        if name == "west":
            site.add(workload("Deployment", "shop/till", ready=0))
        site.write()
    return [folder / f"{name}.zip" for name in ("east", "west", "north")]


@pytest.fixture(scope="module")
def bench(sites):
    with open_workbench(sites) as bench:
        yield bench


def test_views_join_on_the_bundle(sites):
    query = """
        select bundle, message from pods
        join (select bundle, pod as name, message from logs) using (bundle, name) order by 1"""
    assert kubecoroner("sql", *sites, query, "--format=csv").stdout.splitlines()[1:] == [
        f"{name}.zip,hello from {name}" for name in ("east", "north", "west")
    ]


def test_every_view_names_its_bundle_even_if_there_is_one(sites):
    with open_workbench(sites[:1]) as bench:
        for view in catalog.public_views():
            assert bench.query(f"DESCRIBE {view}").fetchall()[-1][0] == "bundle"
        assert bench.query("SELECT DISTINCT bundle FROM nodes").fetchall() == [("east.zip",)]


def test_namesakes_keep_their_paths_and_a_repeat_counts_once(sites, tmp_path):
    namesake = tmp_path / "east.zip"
    namesake.write_bytes(sites[0].read_bytes())
    with open_workbench([sites[0], namesake, sites[1], sites[1]]) as bench:
        names = bench.query("SELECT bundle FROM pods").fetchall()
    assert sorted(names) == sorted([(str(sites[0]),), (str(namesake),), ("west.zip",)])


def test_a_macro_about_one_bundle_never_answers_for_all(bench):
    assert bench.query("SELECT duration_text(7200)").fetchall() == [("2 hours",)]
    with pytest.raises(KubecoronerError, match="age_text is about one bundle"):
        bench.query("SELECT age_text(created) FROM pods")


def test_an_analysts_table_lasts_for_the_session(bench):
    bench.query("CREATE TEMP TABLE silent AS FROM nodes WHERE NOT ready")
    assert bench.query("SELECT count(*) FROM silent").fetchall() == [(2,)]


def test_analyze_says_which_sites_share_a_cause(sites):
    report = json.loads(kubecoroner("analyze", *sites, "--format=json").stdout)
    shared, own = report["causes"]
    assert (shared["subject"]["name"], shared["bundles"]) == ("*", ["east.zip", "west.zip"])
    assert (own["subject"]["name"], own["bundles"]) == ("till", ["west.zip"])
    listed = {(each["bundle"], each["id"]) for each in report["findings"]}
    assert {(each["bundle"], each["id"]) for each in shared["findings"]} <= listed
    assert [each["bundle"] for each in report["sites"]] == [path.name for path in sites]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_broken_bundle_costs_only_itself(sites, tmp_path, format):
    broken = tmp_path / "south.zip"
    broken.write_bytes(sites[0].read_bytes()[:2000])
    done = kubecoroner("analyze", *sites[:2], broken, f"--format={format}")
    assert "2 root causes at 2 of 2 sites; 1 shared. 1 bundle could not be read." in done.stdout
    assert "south.zip is damaged" in done.stderr


def test_a_path_that_leads_nowhere_costs_only_itself(sites, tmp_path):
    (loop := tmp_path / "loop.zip").symlink_to(loop)
    done = kubecoroner("analyze", *sites[:2], loop, tmp_path / ("n" * 300))
    assert "at 2 of 2 sites; 1 shared. 2 bundles could not be read." in done.stdout


@pytest.mark.parametrize("command", ["analyze", "export"])
def test_a_loop_of_links_is_named_by_a_command_that_writes_a_file(tmp_path, command):
    (loop := tmp_path / "loop.zip").symlink_to(loop)
    done = kubecoroner(command, loop, "-o", tmp_path / "out", expect=2)
    assert f"Cannot read {loop}" in done.stderr


def test_fail_on_does_not_pass_a_fleet_with_an_unread_bundle(sites, tmp_path):
    done = kubecoroner("analyze", sites[2], tmp_path / "lost.zip", "--fail-on=warning", expect=2)
    assert "could not be read" in done.stderr
