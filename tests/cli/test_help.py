import re

from typer.main import get_command

from kubecoroner.cli import app
from tests.support.command import kubecoroner


def test_each_command_is_in_one_group_with_its_whole_first_sentence():
    listed = re.findall(
        r"(?m)^  ([a-z-]+)  +(.*)", kubecoroner("--help").stdout.partition("For the")[2]
    )
    assert sorted(name for name, _ in listed) == sorted(get_command(app).commands)
    assert [name for name, words in listed if words.endswith("...")] == []
