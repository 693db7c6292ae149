"""The values of a real cluster's Secrets stay out of the bundle."""

import base64
import json
import re

import pytest

from tests.lab import VERSIONS, Lab
from tests.lab.manifests import resource
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import collect, default_run
from tests.snapshot.cluster.specimens import AWKWARD_PASSWORD, PASSWORD
from tests.snapshot.redact.planted import IN_TEXT, VALUE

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


def test_planted_credentials_and_the_users_word_go(lab: Lab) -> None:
    texts = {f"form-{number}": text for number, text in enumerate(IN_TEXT)}
    lab.apply(resource("ConfigMap", "shop/planted", data=texts))
    try:
        bundle = collect(lab, "-n", "shop", "--redact", "shop", "--note", "the shop").bundle
    finally:
        lab.kubectl("delete", "configmap", "--namespace=shop", "planted")
    assert bundle.document("ConfigMap", "planted")["data"].keys() == texts.keys()
    assert bundle.places_of(VALUE) == bundle.places_of("shop") == set()
    assert {"manifest.captures", "logs.stream"} <= bundle.places_of("[redacted:")
