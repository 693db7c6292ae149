-- title: Several images fail to pull for one fault of their registry
-- severity: critical
-- needs: Pod
-- given: SELECT 1 FROM _containers WHERE waiting.reason LIKE '%Image%'
--   HAVING count(DISTINCT image) > 1
-- explains: no-image
-- why: Mending the way to the registry mends them all.
-- look-alikes: Images that fail for reasons of their own, such as a wrong tag, or that are on the
--   node already.
-- fix: Mend the way to the registry, or load each image as its own finding says.
SELECT
    thing_ref('Registry', _registry_of(full_image)) AS subject,
    list_concat(list(thing_ref('Image', full_image)), list(workload)) AS affected,
    min(severity) AS severity,
    format(
        '{} cannot be pulled on {} because {}: {}.',
        counted(count(DISTINCT full_image), 'image'),
        listed(list(node)),
        _pull_problem(cause, any_value(_registry_of(full_image))),
        listed(list(image))
    ) AS summary,
    [arg_min(proof, pod_ref)] AS evidence
FROM _pull_failures
WHERE cause IN ('unreachable', 'rate limit', 'plain HTTP', 'certificate')
    AND thing_ref('Image', full_image) NOT IN (SELECT ref FROM causes WHERE state = 'no-image')
    AND NOT on_node
GROUP BY subject, cause
HAVING count(DISTINCT full_image) > 1;
