"""What the tests share: objects, bundles made of them, and the command line."""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("command", "rule_cases", "site"))
)
