-- A leader cannot renew its Lease while etcd refuses writes, or while none of its pods is ready.
-- given: FROM symptoms WHERE state = 'no-leader'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN causes AS cause ON cause.state = 'no-writes' OR (
    cause.state = 'not-ready'
    AND cause.ref.kind = 'Pod'
    AND cause.ref.namespace = 'kube-system'
    AND starts_with(cause.ref.name, symptom.ref.name || '-')
)
WHERE symptom.state = 'no-leader' AND symptom.ref.kind = 'Component';
