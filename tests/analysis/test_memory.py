"""Too little memory is an error of its own: never a verdict, and never damage."""

import os
from unittest.mock import patch

import pytest

from kubecoroner.analysis.database.memory import VARIABLE
from kubecoroner.wording import parse_size
from tests.analysis.test_confinement import FINDING, SAMPLE, write_rule
from tests.support.command import SAMPLES, kubecoroner

# One list cannot spill.
GREEDY = f"{FINDING}, len(list(range::VARCHAR))::VARCHAR AS fix FROM range(100_000_000)"


def limited(limit, *arguments, expect=0):
    with patch.dict(os.environ, {VARIABLE: limit}):
        return kubecoroner(*arguments, expect=expect)


@pytest.mark.parametrize("command", ["analyze", "sql"])
def test_running_out_names_the_limit_and_gives_no_answer(tmp_path, command):
    write_rule(tmp_path, "greedy", GREEDY)
    rest = [GREEDY] if command == "sql" else ["--rules", tmp_path]
    done = limited("200MB", command, SAMPLE, *rest, expect=2)
    assert f"Out of memory. {VARIABLE} is 200MB" in done.stderr
    assert "damaged" not in done.stderr
    assert not done.stdout


@pytest.mark.long
def test_the_least_limit_is_enough_for_small_sites():
    fleet = "analyze", SAMPLE, SAMPLES / "healthy.zip", "--format=json"
    assert limited("200MB", *fleet).stdout == kubecoroner(*fleet).stdout


@pytest.mark.parametrize("limit", ["0", "plenty", "1MB"])
def test_a_useless_limit_is_refused_once(limit):
    done = limited(limit, "analyze", SAMPLE, SAMPLES / "healthy.zip", expect=2)
    assert done.stderr.count(f"{VARIABLE} is '{limit}'. Give a size of at least 200MB") == 1


def test_a_limit_only_ever_lowers():
    def duckdb_gets(limit):
        query = "select current_setting('memory_limit')"
        return parse_size(
            limited(limit, "sql", SAMPLE, query, "--format=csv").stdout.split("\n")[1]
        )

    assert duckdb_gets("500MB") < duckdb_gets("") == duckdb_gets("99999999TB")
