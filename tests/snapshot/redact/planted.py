"""Credentials in the forms in which people leave them, and text that only looks like them."""

import base64
import gzip
import json
from urllib.parse import quote

from tests.support.objects import container

VALUE = "Zq7planted9Xk2Lm4Np6"


def encoded(text):
    return base64.b64encode(text if isinstance(text, bytes) else text.encode()).decode()


KEY_LINE = f"MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSj{VALUE}"
PEM_LINES = ["-----BEGIN RSA PRIVATE KEY-----", KEY_LINE, VALUE, "-----END RSA PRIVATE KEY-----"]
PEM = "\n".join(PEM_LINES)
USER_DATA = encoded(f"user: app\npassword: {VALUE}")
HELM_RELEASE = encoded(gzip.compress(json.dumps({"config": {"x": VALUE}}).encode(), mtime=0))

IN_TEXT = [
    f"password={VALUE}",
    f"connecting with DB_PASS={VALUE} now",
    f"--client-secret={VALUE}",
    f"api_key = {VALUE}",
    f"db.password    = a&b;{VALUE}",
    f"export DB_PASSWORD=${VALUE}",
    f"  password: {VALUE}",
    f"  password: a,b&{VALUE} # the old one",
    f"loaded {{User:app Password:{VALUE} Port:5432}}",
    f"login failed with password: {VALUE} for app",
    f'{{"accessKey": "{VALUE}"}}',
    f'{{"password": "a\\"b{VALUE}"}}',
    f"passphrase='with spaces {VALUE}'",
    f"GET /hook?token={VALUE}&page=2",
    f"Server=db;Password={VALUE};",
    f"Server=db;Uid=app;Pwd={VALUE};",
    f"Authorization: Bearer {VALUE}",
    f'"authorization":["Basic {VALUE}"]',
    f"retrying with Bearer {VALUE}",
    f"Cookie: theme=dark; sid={VALUE}",
    f"Set-Cookie: sid={VALUE}; HttpOnly",
    f"got eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJhIn0.{VALUE}",
    f"postgres://app:{VALUE}@db:5432/shop",
    f"redis://:{VALUE}@cache",
    f"cloning https://{VALUE}@git.invalid/shop",
    f"app:{VALUE}@tcp(db:3306)/shop",
    f"GET /login?next={quote(f'amqp://app:{VALUE}@queue', safe='')}",
    f"K10{'a' * 64}::server:{VALUE}",
    f"ghp_{VALUE}",
    f"using ya29.{VALUE}",
    f"AccountName=shop;AccountKey={VALUE}==;EndpointSuffix=storage.invalid",
    f"https://blob.invalid/backup?sv=2024&sig={VALUE}",
    f"posting to https://hooks.slack.com/services/T000/B000/{VALUE}",
    f'{{"auths":{{"registry.invalid":{{"auth":"{VALUE}"}}}}}}',
    f"users:\n- user:\n    client-key-data: {VALUE}",
    f"db:\n  password: |\n    first line\n    {VALUE}\n  port: 5432",
    f"env:\n- name: DB_PASSWORD\n  value: {VALUE}",
    f'env:\n- name: "API_TOKEN"\n  value: "two words {VALUE}"',
    json.dumps([{"value": VALUE, "name": "DB_PASSWORD"}]),
    f"apiVersion: v1\ndata:\n  dsn: {VALUE}\nkind: Secret",
    f"<server><password>{VALUE}</password></server>",
    f'<add key="DbPassword" value="{VALUE}"/>',
    f"<name>fs.secret.key</name><value>{VALUE}</value>",
    f"machine git.invalid login app password {VALUE}",
    f"admin:$apr1$salt${VALUE}",
    f"requirepass {VALUE}",
    f"CREATE USER app IDENTIFIED BY '{VALUE}';",
    f"curl -s -u admin:{VALUE} https://shop.invalid",
    f"mysql -h db -uroot -p{VALUE} shop",
    f"sh -c 'migrate --password {VALUE} --up'",
    f"redis-server --requirepass {VALUE}",
    f"redis-cli -h cache -a {VALUE} ping",
    f"docker login -u app -p {VALUE} registry.invalid",
    PEM,
    json.dumps({"type": "service_account", "pem": PEM}),
    "\n".join(f"I0314 12:00:00.000000 1 tls.go:7] {line}" for line in PEM_LINES),
    "\n".join(json.dumps({"level": "info", "msg": line, "ms": 12}) for line in PEM_LINES),
]
# Each with the part of it that must go.
OF_A_FIXED_SHAPE = [
    ("kubeadm join --token abcdef.0123456789abcdef", "0123456789abcdef"),
    ("joining with 07401b.f395accd246zx52d now", "f395accd246zx52d"),
    (f"kubeadm join --certificate-key {'c0ffee12' * 8}", "c0ffee12" * 2),
    (f"[upload-certs] Using certificate key:\n{'decade34' * 8}", "decade34" * 2),
    ("using AKIAPLANTED0PLANTED0", "PLANTED0PLANTED0"),
    (f"key {encoded(PEM)}", encoded(PEM)[60:90]),
    (f"release {HELM_RELEASE}", HELM_RELEASE[20:50]),
    (f"userdata {USER_DATA}", USER_DATA[-24:]),
]
IN_OBJECTS = [
    container(env=[{"name": "DB_PASSWORD", "value": VALUE}]),
    container(env=[{"value": f"two words {VALUE}", "name": "API_TOKEN"}]),
    container(env=[{"name": "AWS_SECRET_ACCESS_KEY", "value": f"/{VALUE}"}]),
    container(args=["--password", VALUE]),
    container(args=[f"--token={VALUE}"]),
    container(command=["/bin/mysql", "-uroot", f"-p{VALUE}"]),
    container(command=["curl", "-u", f"admin:{VALUE}"]),
    container(command=["sh", "-c", f"export AWS_SECRET_ACCESS_KEY={VALUE}; run"]),
    container(auth={"clientSecret": VALUE}),
    container(tokens={"apiKey": [VALUE]}),
    container(kubeconfig=f"users:\n- user:\n    token: {VALUE}\n"),
    container(applied=json.dumps({"env": [{"name": "DB_PASSWORD", "value": VALUE}]})),
    container(applied=json.dumps({"args": ["--password", VALUE]})),
    container(binaryData={"keystore.jks": VALUE}),
    container(template={"kind": "Secret", "data": {"dsn": VALUE}}),
    container(labels={"source": f"https://app:{VALUE}@git.invalid"}),
    container(values={"image": {"pullPassword": VALUE}}),
    container() | {"image": f"https://app:{VALUE}@registry.invalid/app"},
]
KEPT = [
    "MAX_TOKENS=4096",
    "failed to fetch token: the server could not find the requested resource",
    "failed to fetch token: timeout",
    'secret "db-password" not found',
    'password authentication failed for user "app"',
    '{"msg":"Enter password:","level":"info"}',
    "the flag --token is required",
    "--token-auth-file=/etc/kubernetes/tokens.csv",
    "--enable-bootstrap-token-auth=true",
    "--initial-cluster-token=etcd-cluster",
    "password=$(DB_PASSWORD)",
    'mysql -h db --port=3306 -p"$MYSQL_PASSWORD"',
    "existingSecret: db-login",
    "auth: ServiceAccount",
    "event teller.17a8b9c0d1e2f3a4 was dropped",
    "https://10.96.0.1:443/api?watch=true&labelSelector=app%3Dweb",
    f"registry.invalid/app@sha256:{'ab' * 32}",
    "uid 618b447b-4a92-40f8-8194-ab73672d31ba",
    f"caBundle: {encoded('-----BEGIN CERTIFICATE-----')}",
]
