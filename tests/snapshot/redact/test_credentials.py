"""Credentials that are in no Secret, planted wherever people leave them."""

import base64
import json

import pytest

from tests.support.dumps import Imported
from tests.support.objects import container, pod, resource
from tests.support.site import Site

VALUE = "Zq7planted9Xk2Lm4Np6"
KEY_LINE = f"MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSj{VALUE}"
PEM = f"-----BEGIN RSA PRIVATE KEY-----\n{KEY_LINE}\n-----END RSA PRIVATE KEY-----"
ENCODED_PEM = base64.b64encode(PEM.encode()).decode()

IN_TEXT = [
    f"password={VALUE}",
    f"connecting with DB_PASS={VALUE} now",
    f"--client-secret={VALUE}",
    f"api_key = {VALUE}",
    f"  password: {VALUE}",
    f'{{"accessKey": "{VALUE}"}}',
    f"passphrase='with spaces {VALUE}'",
    f"GET /hook?token={VALUE}&page=2",
    f"Server=db;Password={VALUE};",
    f"Authorization: Bearer {VALUE}",
    f'"authorization":["Basic {VALUE}"]',
    f"retrying with Bearer {VALUE}",
    f"got eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJhIn0.{VALUE}",
    f"postgres://app:{VALUE}@db:5432/shop",
    f"redis://:{VALUE}@cache",
    f"app:{VALUE}@tcp(db:3306)/shop",
    f"K10{'a' * 64}::server:{VALUE}",
    f"ghp_{VALUE}",
    f'{{"auths":{{"registry.invalid":{{"auth":"{VALUE}"}}}}}}',
    PEM,
]
IN_OBJECTS = [
    container(env=[{"name": "DB_PASSWORD", "value": VALUE}]),
    container(env=[{"value": f"two words {VALUE}", "name": "API_TOKEN"}]),
    container(args=["--password", VALUE]),
    container(args=[f"--token={VALUE}"]),
    container(command=["sh", "-c", f"export AWS_SECRET_ACCESS_KEY={VALUE}; run"]),
    container(auth={"clientSecret": VALUE}),
    container(kubeconfig=f"users:\n- user:\n    token: {VALUE}\n"),
    container(applied=json.dumps({"env": [{"name": "DB_PASSWORD", "value": VALUE}]})),
]
KEPT = [
    "MAX_TOKENS=4096",
    "failed to fetch token: the server could not find the requested resource",
    "failed to fetch token: timeout",
    'secret "db-password" not found',
    "--token-auth-file=/etc/kubernetes/tokens.csv",
    "--enable-bootstrap-token-auth=true",
    "password=$(DB_PASSWORD)",
    "existingSecret: db-login",
    "https://10.96.0.1:443/api?watch=true",
    f"registry.invalid/app@sha256:{'ab' * 32}",
    "uid 618b447b-4a92-40f8-8194-ab73672d31ba",
]


def written(tmp_path, text=None, holder=None):
    """A bundle with the text in a log, a node's file, a ConfigMap and a cache, or with a pod."""
    site = Site(tmp_path / "site.zip")
    if text:
        settings = resource("ConfigMap", "shop/settings", data={"app.conf": text})
        site.add(settings)
        site.log(pod("shop/web"), *text.splitlines())
        site.host().file("processes", f"{text}\n")
        site.host("node-2").cache("kubelet", settings)
    else:
        site.add(pod("shop/web", spec={"containers": [holder]}))
    return Imported(site.write())


@pytest.mark.parametrize("text", IN_TEXT)
def test_a_credential_in_text(tmp_path, text):
    assert not written(tmp_path, text).holds(VALUE)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("kubeadm join --token abcdef.0123456789abcdef", "0123456789abcdef"),
        ("using AKIAPLANTED0PLANTED0", "PLANTED0PLANTED0"),
        (f"key {ENCODED_PEM}", ENCODED_PEM[60:90]),
    ],
)
def test_a_credential_of_a_fixed_shape(tmp_path, text, value):
    assert not written(tmp_path, text).holds(value)


@pytest.mark.parametrize("holder", IN_OBJECTS)
def test_a_credential_in_an_object(tmp_path, holder):
    bundle = written(tmp_path, holder=holder)
    assert not bundle.holds(VALUE)
    assert bundle.object("Pod", "web")["spec"]["containers"][0].keys() == holder.keys()


@pytest.mark.parametrize("text", KEPT)
def test_what_the_analyst_needs_stays(tmp_path, text):
    bundle = written(tmp_path, text)
    assert bundle.messages() == [text]
    assert bundle.object("ConfigMap", "settings")["data"] == {"app.conf": text}


def test_equal_values_get_equal_markers(tmp_path):
    first, second, third = written(
        tmp_path, f"a://u:{VALUE}@h\ntoken={VALUE}\ntoken=other1"
    ).messages()
    assert first[6:-2] == second[6:] != third[6:]
