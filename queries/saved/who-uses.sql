-- title: Whose pods use this ConfigMap, Secret, claim or ServiceAccount?
-- needs: Pod
-- param-name: NAME or NAMESPACE/NAME.
WITH wanted AS (
    SELECT regexp_extract($name, '[^/]*$') AS name
),

mentions AS (
    SELECT pod.ref, wanted.name, unnest(map_entries(MAP {
        'ConfigMap': list_concat(
            json ->> '$.spec..configMap.name',
            json ->> '$.spec..configMapRef.name',
            json ->> '$.spec..configMapKeyRef.name'
        ),
        'Secret': list_concat(
            json ->> '$.spec..secret.secretName',
            json ->> '$.spec..secret.name',
            json ->> '$.spec..secretRef.name',
            json ->> '$.spec..secretKeyRef.name',
            json ->> '$.spec.imagePullSecrets[*].name'
        ),
        'PersistentVolumeClaim': json ->> '$.spec..persistentVolumeClaim.claimName',
        'ServiceAccount': [json ->> '$.spec.serviceAccountName']
    }), max_depth := 2)
    FROM objects AS pod
    JOIN wanted ON contains(pod.json, wanted.name)
    WHERE api_group = '' AND kind = 'Pod' AND $name IN (wanted.name, namespace || '/' || wanted.name)
)

SELECT
    named(object_ref('', key, pods.namespace, mentions.name)) AS object,
    named(workload) AS workload,
    count(*) AS pods
FROM mentions
JOIN pods USING (ref)
WHERE list_contains(value, mentions.name)
GROUP BY ALL
ORDER BY ALL;
