"""The spool: what it drops, and what is left of it after a kill."""

import json
from datetime import timedelta
from random import Random

import pytest

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import CHANGES, Change
from kubecoroner.snapshot.record import part as part_module
from kubecoroner.snapshot.record.history import Bounds, History
from kubecoroner.snapshot.record.segments import read_segments
from kubecoroner.snapshot.recorder import Recorder
from tests.support.objects import NOW

MINUTE = timedelta(minutes=1)


def spool(part, minute, *changes):
    """Each change is a ConfigMap's name and its value, or None for its deletion."""
    time = NOW + minute * MINUTE
    part.capture.ended = time
    recorder = Recorder(part, part.capture)
    for name, value in changes:
        identity = ("", "v1", "ConfigMap", "shop", name, None, None)
        how = "deleted" if value is None else "modified"
        recorder.add(Change(*identity, json.dumps({"value": value}), time=time, change=how))
    part.save(recorder.close())
    return time


def begin(history):
    history.parts.append(history.new_part(Capture(source="record", started=NOW)))
    return history.parts[-1]


def values(part):
    rows = (row for rows in read_segments(part.files(CHANGES)) for row in rows.to_dicts())
    return [(row["name"], json.loads(row["json"])["value"]) for row in rows]


def ten_minutes(history):
    part = begin(history)
    for minute in range(10):
        first = [("steady", 0), ("brief", 0)] * (minute == 0) + [("brief", None)] * (minute == 2)
        now = spool(part, minute, *first, ("busy", minute)) + MINUTE
        part.end_segment(now)
        history.drop_oldest(part, now)
    return part


def test_old_history_goes_and_what_still_held_then_stays(tmp_path):
    with History(tmp_path / "spool", Bounds(3 * MINUTE)) as history:
        part = ten_minutes(history)
    assert part.capture.started == NOW + 7 * MINUTE
    assert values(part) == [("steady", 0), *(("busy", minute) for minute in (6, 7, 8, 9))]


def test_a_kill_while_dropping_leaves_no_version_twice(tmp_path, monkeypatch):
    def die_after_the_first_base(draft, path, replace=part_module.replace_file):
        replace(draft, path)
        if path.name == "0.changes":
            raise KeyboardInterrupt

    with History(tmp_path / "spool", Bounds(3 * MINUTE)) as history, monkeypatch.context() as patch:
        patch.setattr(part_module, "replace_file", die_after_the_first_base)
        with pytest.raises(KeyboardInterrupt):
            ten_minutes(history)
    with History(tmp_path / "spool", Bounds(3 * MINUTE)) as history:
        found = values(history.parts[0])
    assert found.count(("busy", 0)) == found.count(("steady", 0)) == 1


def test_the_disk_is_bounded(tmp_path):
    random, sizes = Random(0), []
    with History(tmp_path / "spool", Bounds(1000 * MINUTE, 100_000)) as history:
        part = begin(history)
        for minute in range(60):
            now = spool(part, minute, ("busy", [random.getrandbits(60) for _ in range(500)]))
            if history.segment_is_full(part, now):
                part.end_segment(now + MINUTE)
                assert history.drop_oldest(part, now)
            sizes.append(part.size())
    assert 60_000 < sizes[-1] <= max(sizes) <= 110_000


def test_an_earlier_run_goes_whole_once_it_is_old(tmp_path):
    with History(tmp_path / "spool", Bounds(3 * MINUTE)) as history:
        spool(begin(history), 0, ("busy", 0))
    with History(tmp_path / "spool", Bounds(3 * MINUTE)) as history:
        part = begin(history)
        history.drop_oldest(part, spool(part, 2, ("busy", 1)))
        assert len(history.parts) == 2
        history.drop_oldest(part, spool(part, 4, ("busy", 2)))
        assert history.parts == [part]


@pytest.mark.parametrize("tail", [b"", b"\0" * 4096, Random(1).randbytes(4096)], ids=len)
def test_a_segment_reads_up_to_its_last_whole_flush(tmp_path, tail):
    with History(tmp_path / "spool", Bounds(MINUTE)) as history:
        part = begin(history)
        spool(part, 0, ("busy", 0))
        [path] = part.files(CHANGES)
        whole = path.stat().st_size
        spool(part, 1, ("busy", 1))
    written = path.read_bytes()
    for length in (whole, whole + 2, (whole + len(written)) // 2):
        path.write_bytes(written[:length] + tail)
        assert values(part) == [("busy", 0)]


def test_another_folder_is_not_taken_for_a_spool(tmp_path):
    (tmp_path / "photos").mkdir()
    with pytest.raises(KubecoronerError, match="is no spool"):
        History(tmp_path, Bounds(MINUTE))
    assert (tmp_path / "photos").exists()
