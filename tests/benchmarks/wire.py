"""The least that a client can do with the lab's API server: `python wire.py KUBECONFIG WORK`."""

import base64
import gzip
import http.client
import json
import re
import select
import ssl
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from urllib.parse import quote, urlsplit

_STREAMS = 8  # as many as the collector


class Client:
    def __init__(self, kubeconfig):
        settings = dict(re.findall(r"(?m)([\w-]+): (\S+)$", Path(kubeconfig).read_text()))
        authority = base64.b64decode(settings["certificate-authority-data"]).decode()
        context = ssl.create_default_context(cadata=authority)
        server = urlsplit(settings["server"]).netloc
        self._connection = http.client.HTTPSConnection(server, context=context)
        self._headers = {
            "Authorization": f"Bearer {settings['token']}",
            "Content-Type": "application/json",
            "Accept-Encoding": "gzip",
        }

    def request(self, path, body=None, method=None):
        patch = {"Content-Type": "application/merge-patch+json"} if method == "PATCH" else {}
        method = method or ("POST" if body else "GET")
        self._connection.request(method, path, body, self._headers | patch)
        response = self._connection.getresponse()
        data = response.read()
        assert response.status < 300, data
        return gzip.decompress(data) if response.headers["Content-Encoding"] else data


def download_pods(kubeconfig):
    client, query = Client(kubeconfig), ""
    while True:
        page = client.request(f"/api/v1/pods?limit=500{query}")
        yield len(page)
        if not (token := re.search(rb'"continue":"([^"]+)"', page[:2000])):
            return
        query = f"&continue={quote(token[1])}"


def download_logs(kubeconfig):
    own = threading.local()

    def connect():
        own.client = Client(kubeconfig)

    def download(path):
        return len(own.client.request(path))

    paths = [
        "/api/v1/namespaces/{namespace}/pods/{name}/log".format(**pod["metadata"])
        + f"?timestamps=true&container={container['name']}"
        for pod in json.loads(Client(kubeconfig).request("/api/v1/pods"))["items"]
        for container in pod["spec"]["containers"]
    ]
    with ThreadPoolExecutor(_STREAMS, initializer=connect) as pool:
        yield from pool.map(download, paths)


def create_pods(kubeconfig):
    """From standard input, one on each line."""

    def create(lines):
        client = Client(kubeconfig)
        for line in lines:
            namespace = json.loads(line)["metadata"]["namespace"]
            client.request(f"/api/v1/namespaces/{namespace}/pods", line)
        return len(lines)

    lines = sys.stdin.readlines()
    with ThreadPoolExecutor(8) as pool:
        yield from pool.map(create, [lines[start::8] for start in range(8)])


def change_pods(kubeconfig):
    """Five a second, until standard input closes."""
    client = Client(kubeconfig)
    pods = json.loads(client.request("/api/v1/pods"))["items"]
    began = time.monotonic()
    for number, pod in enumerate(cycle(each["metadata"] for each in pods)):
        if select.select([sys.stdin], [], [], max(0, began + number / 5 - time.monotonic()))[0]:
            return
        path = "/api/v1/namespaces/{namespace}/pods/{name}".format(**pod)
        client.request(path, json.dumps({"metadata": {"labels": {"n": str(number)}}}), "PATCH")
        yield 1


if __name__ == "__main__":
    work = {
        each.__name__: each for each in (download_pods, download_logs, create_pods, change_pods)
    }
    print(sum(work[sys.argv[2]](sys.argv[1])))
