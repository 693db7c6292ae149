"""Changes bundles as accidents and other programs would."""

import hashlib
import io
import json
import shutil
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq

from tests.support.command import SAMPLES


def copy_of_sample(folder):
    return shutil.copy(SAMPLES / "b-kube-dns.zip", folder / "sample.zip")


def members_of(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zip_of(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def repack(bundle, changes):
    """Replace or add members, and remove those set to None."""
    zip_of(bundle, members_of(bundle) | changes)


def edit_manifest(bundle, change):
    manifest = json.loads(members_of(bundle)["manifest.json"])
    change(manifest)
    repack(bundle, {"manifest.json": json.dumps(manifest)})


def put_table(bundle, table, data, rows=None):
    """Replace a table, with a checksum that holds."""
    name = f"{table}.parquet"
    facts = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    facts |= {} if rows is None else {"rows": rows}
    repack(bundle, {name: data})
    edit_manifest(bundle, lambda manifest: manifest["members"][name].update(facts))


def edit_table(bundle, table, change):
    rows = change(pq.read_table(io.BytesIO(members_of(bundle)[f"{table}.parquet"])))
    pq.write_table(rows, file := io.BytesIO(), row_group_size=rows.num_rows or 1)
    put_table(bundle, table, file.getvalue(), rows.num_rows)


def fill_column(bundle, table, column, value):
    def change(rows):
        values = pa.array([value] * rows.num_rows, rows[column].type)
        return rows.set_column(rows.column_names.index(column), column, values)

    edit_table(bundle, table, change)
