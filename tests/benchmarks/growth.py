"""The collector's memory at ten times the size, from a server that replays generated pods."""

import threading
from itertools import count

import msgspec

from tests.benchmarks.large_cluster import LargeCluster
from tests.benchmarks.measuring import PRODUCT, Row, costs
from tests.snapshot.cluster import scripted
from tests.support.dumps import Imported
from tests.support.log_text import log_lines

_PAGE = 500
_SIZES = (20_000, 200_000)


def growth(folder):
    pods = [each for each in LargeCluster(700) if each["kind"] == "Pod"][: _SIZES[0]]
    pages = [msgspec.json.encode(pods[at : at + _PAGE]) for at in range(0, len(pods), _PAGE)]
    small, large = (_collect(folder / str(size), pages, size) for size in _SIZES)
    yield Row(
        f"Collect {_SIZES[1]:,} pods, each with a log",
        large,
        f"{_SIZES[0]:,}: {small}",
        f"{large.megabytes / small.megabytes:.2f}x the memory",
        "no growth (1.2x)",
        large.megabytes <= 1.2 * small.megabytes,
    )


def _collect(folder, pages, size):
    numbers = count()

    def next_page(request):
        number = next(numbers)
        lap, at = divmod(number, len(pages))
        items = pages[at].replace(b'"namespace":"', b'"namespace":"lap-%d-' % lap)
        token = b"after-%d" % number if (number + 1) * _PAGE < size else b""
        scripted.reply(b'{"metadata":{"continue":"%b"},"items":%b}' % (token, items))(request)

    folder.mkdir()
    with scripted.ScriptedCluster(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.answers[scripted.PODS] = [next_page]
        server.otherwise = scripted.reply(scripted.lines(*map(str.encode, log_lines("klog", 10))))
        [cost] = costs([PRODUCT, *server.arguments()], runs=1)
        server.shutdown()
    bundle = Imported(server.output)
    assert bundle.counts["Pod"] == size
    assert set(bundle.table("coverage")["status"]) == {"complete"}
    return cost
