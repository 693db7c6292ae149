-- title: A controller keeps failing at a load balancer, an Ingress or an autoscaler
-- severity: warning
-- needs: Event
-- given: FROM events WHERE type = 'Warning' AND kind IN ('Service', 'Ingress', 'HorizontalPodAutoscaler')
-- shows: api-unavailable
-- why: These have no pods to look unhealthy, so repeated warnings are the only sign.
-- look-alikes: Warnings that have stopped, or came only a few times. Write conflicts, which are retried.
-- fix: Mend what the event names.
SELECT
    ref AS subject,
    [
        CASE WHEN regexp_matches(message, 'unable to handle the request.*metrics\.k8s\.io') THEN
            object_ref('apiregistration.k8s.io', 'APIService', '', 'v1beta1.metrics.k8s.io')
        END
    ] AS affected,
    format('{} keeps failing with {}: {}', named(ref), reason, left(message, 240)) AS summary,
    [event_evidence(events)] AS evidence
FROM events
SEMI JOIN (FROM objects WHERE kind IN ('Service', 'Ingress', 'HorizontalPodAutoscaler')) USING (ref)
WHERE type = 'Warning'
    AND count >= 5
    AND within_minutes(last_seen, 6)
    AND NOT just_began(first_seen)
    -- An autoscaler's missing target has a rule of its own.
    AND reason != 'FailedGetScale'
    AND NOT contains(message, 'the object has been modified');
