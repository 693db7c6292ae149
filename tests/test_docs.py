"""The docs match the code."""

import re

import pytest

from tools.reference_pages import PAGES, regenerated

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_generated_parts_are_current(page):
    assert page.read_text(encoding="utf-8") == regenerated(page), "run `make docs`"


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
