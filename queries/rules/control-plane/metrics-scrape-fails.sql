-- title: metrics-server does not trust the kubelets' certificates
-- severity: warning
-- needs: Pod, logs
-- given: FROM log_matches('(Failed to scrape node|unable to fully scrape metrics).*x509: ')
-- explains: not-ready
-- why: Those nodes have no metrics. With none at all it never becomes ready, and autoscalers stop.
-- look-alikes: A scrape that times out, which is a fault of the network or the node.
-- fix: Set serverTLSBootstrap: true in the kubelets' configuration and approve their requests, or
--   give metrics-server --kubelet-insecure-tls.
SELECT
    pod.workload AS subject,
    [pod.ref] AS affected,
    format(
        '{} cannot scrape the kubelets, because it rejects their certificates: {}.',
        named(pod.workload), arg_max(_extract(hit.message, 'x509: ([^"\\\]]*)'), hit.line)
    ) AS summary,
    [arg_max(log_evidence(hit), hit.line)] AS evidence
FROM log_matches('(Failed to scrape node|unable to fully scrape metrics).*x509: ') AS hit
JOIN _pods AS pod ON pod.namespace = hit.namespace AND pod.name = hit.pod
WHERE pod.live AND coalesce(hit.minutes_old <= 5, NOT pod.ready)
GROUP BY pod.workload, pod.ref;
