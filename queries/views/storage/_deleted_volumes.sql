-- A row for each live pod on a node that mounts a claim or a volume that is being deleted.
CREATE TABLE _deleted_volumes AS
SELECT
    claim.ref AS claim,
    volume.ref AS volume,
    mount.pod,
    mount.workload,
    mount.node,
    claim.deleted AS claim_deleted,
    deletion.deleted AS volume_deleted,
    least(claim.deleted, deletion.deleted) AS since,
    volume.json ->> '$.spec.csi.driver' AS driver,
    volume.json ->> '$.spec.csi.volumeHandle' AS handle
FROM _claims AS claim
JOIN _claim_users AS mount ON mount.claim = claim.ref
LEFT JOIN (FROM objects WHERE api_group = '' AND kind = 'PersistentVolume') AS volume
    ON volume.name = claim.volume
LEFT JOIN _deletions AS deletion ON deletion.ref = volume.ref
WHERE mount.live AND mount.node IS NOT NULL AND coalesce(claim.deleted, deletion.deleted) IS NOT NULL;
