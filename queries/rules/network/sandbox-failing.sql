-- title: A node cannot create sandboxes for pods
-- severity: critical
-- needs: Pod, Event
-- given: FROM _sandbox_failures WHERE cause = 'other'
-- shows: no-agent
-- explains: not-ready
-- why: The pods stay in ContainerCreating. Those on one node with the same error are one finding.
-- look-alikes: An error that the pod has since got past, as is common while a node starts.
-- fix: Read the runtime's log on the node for the whole error.
WITH worded AS (
    SELECT
        *,
        message
            .regexp_replace('(?s)^.*?desc = |^Failed (to )?create pod sandbox: ', '')
            .regexp_replace('^failed to (setup|set up) (network for sandbox|sandbox container) "\w+":? ', '')
            .replace(ref.namespace || '/' || ref.name, '…')
            .replace(ref.name, '…')
            .regexp_replace('[0-9a-f]{8}[0-9a-f-]{4,}|veth\w+', '…', 'g') AS error
    FROM _sandbox_failures
    WHERE cause = 'other'
)

SELECT
    thing_ref('Sandboxes', node || '/' || left(md5(shape), 6)) AS subject,
    list(ref) AS affected,
    min(severity) AS severity,
    format(
        'Node {} cannot create a sandbox for {}: {}',
        node,
        listed(list(named(ref))),
        min(if(len(error) > 300, '…' || right(error, 300), error))
    ) AS summary,
    list(proof ORDER BY ref)[:2] AS evidence,
    CASE
        WHEN contains(shape, 'no runtime for') OR contains(shape, 'RuntimeHandler') THEN
            'Configure that handler in the node''s runtime, or change the pod''s runtimeClassName.'
        WHEN contains(shape, 'sysctl') THEN 'Correct the sysctls in the pod''s securityContext.'
        WHEN regexp_matches(shape, 'plugin type|networkPlugin|CNI') THEN
            'The network plugin refuses. Read the log of its pod on that node.'
        ELSE format('Read the runtime''s log on {} for the whole error.', node)
    END || kubectl('describe', min(ref)) AS fix,
    bool_and(provisional) AS provisional
FROM (SELECT *, regexp_replace(error, '\d+', '', 'g') AS shape FROM worded)
GROUP BY node, shape;
