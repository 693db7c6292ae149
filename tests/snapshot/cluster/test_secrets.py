"""The values of a real cluster's Secrets stay out of the bundle."""

import base64
import json
import re

import pytest

from tests.lab import VERSIONS, Lab
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import default_run
from tests.snapshot.cluster.specimens import AWKWARD_PASSWORD, PASSWORD

pytestmark = [pytest.mark.lab(specimens), pytest.mark.parametrize("lab", VERSIONS, indirect=True)]


def test_no_column_holds_a_value_in_any_spelling(lab: Lab) -> None:
    served = json.dumps(lab.get("secret,configmap", namespace="shop"))
    bundle = default_run(lab).bundle
    encoded = [base64.b64encode(value.encode()).decode() for value in (PASSWORD, AWKWARD_PASSWORD)]
    # However a value is escaped, a run of its letters and digits stays as it is.
    for trace in ["51c0de77", "9e1f77ab", *encoded]:
        assert trace in served
        assert bundle.places_of(trace) == set()


def test_key_names_and_sizes_stay(lab: Lab) -> None:
    data = default_run(lab).bundle.document("Secret", "database")["data"]
    sizes = {key: re.sub(r"\[redacted:\w+:\w+:(\d+)B\]", r"\1", text) for key, text in data.items()}
    assert sizes == {
        "password": str(len(PASSWORD)),
        "awkward-password": str(len(AWKWARD_PASSWORD)),
    }


def test_copies_carry_the_secrets_own_marker(lab: Lab) -> None:
    bundle = default_run(lab).bundle
    markers = bundle.document("Secret", "database")["data"]
    marker = markers["password"]
    assert bundle.messages("shop/teller/leak") == [f"plain {marker}", f"encoded {marker}"]

    careless = bundle.document("ConfigMap", "careless")
    (applied,) = careless["metadata"]["annotations"].values()
    assert careless["data"] == json.loads(applied)["data"] == markers | {"currency": "EUR"}
