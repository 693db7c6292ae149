import json
import shutil
import subprocess

import pytest

from tests.support.command import COMMAND, SAMPLES, kubecoroner

HEALTHY = SAMPLES / "healthy.zip"
MIXED = """
    SELECT '节点' AS name, 12 AS n, NULL AS nothing, ['a'] AS list, '{"a":1}'::JSON AS doc
    UNION ALL SELECT 'a|b,c', 3, 'x', [], NULL
"""


def sql(query, format="table", **options):
    return kubecoroner("sql", HEALTHY, query, "--format", format, **options)


@pytest.mark.parametrize(
    ("format", "lines"),
    [
        (
            "table",
            [
                "name    n  nothing  list   doc",
                "-----  --  -------  -----  -------",
                '节点   12  NULL     ["a"]  {"a":1}',
                "a|b,c   3  x        []     NULL",
            ],
        ),
        ("csv", ["name,n,nothing,list,doc", '节点,12,,"[""a""]","{""a"":1}"', '"a|b,c",3,x,[],']),
        (
            "markdown",
            [
                "| name | n | nothing | list | doc |",
                "| --- | --- | --- | --- | --- |",
                r'| 节点 | 12 |  | \["a"\] | {"a":1} |',
                r"| a\|b,c | 3 | x | \[\] |  |",
            ],
        ),
    ],
)
def test_formats(format, lines):
    assert sql(MIXED, format).stdout.splitlines() == lines


def test_json_is_an_array_of_objects():
    first, _ = json.loads(sql(MIXED, "json").stdout)
    assert first == {"name": "节点", "n": 12, "nothing": None, "list": ["a"], "doc": {"a": 1}}
    assert json.loads(sql("SELECT 1 WHERE false", "json").stdout) == []


def test_json_keeps_namesake_columns_and_gives_times_in_utc():
    query = "SELECT 1 AS a, 2.5 AS a, '2025-03-14 20:00:00+08'::TIMESTAMPTZ AS t"
    assert json.loads(sql(query, "json").stdout) == [
        {"a": 1, "a_1": 2.5, "t": "2025-03-14T12:00:00Z"}
    ]


def test_csv_defuses_formulas_and_keeps_numbers():
    assert sql("SELECT '=1+1' a, -5 b, '-5' c", "csv").stdout.splitlines()[1] == "'=1+1,-5,-5"


def test_a_bundle_with_a_space_in_its_name_is_no_query(tmp_path):
    spaced = shutil.copy(HEALTHY, tmp_path / "my site.zip")
    assert "node-1" in kubecoroner("sql", spaced, "--query", "FROM nodes").stdout


def test_show_tables_lists_views_that_nothing_has_used():
    assert "node_fit" in sql("show tables").stdout


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("select * from pod", "Did you mean pods?"),
        ("select nam from pods", '"nam" not found'),
        ("selec 1", "syntax error"),
        ("select message::int from logs", "Could not convert"),
        (f"from read_text('{__file__}')", "no other file"),
    ],
)
def test_a_bad_query_names_the_cause(query, cause):
    assert cause in sql(query, expect=2).stderr


def test_a_reader_that_stops_early_causes_no_noise():
    command = [*COMMAND, "sql", HEALTHY, "from range(1000000)", "--format=csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert process.stderr.read() == b""
