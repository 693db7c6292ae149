-- title: A component meets a certificate that is expired or not yet valid
-- severity: warning
-- needs: logs
-- given: FROM log_matches('x509: certificate has expired or is not yet valid')
-- shows: bad-certificate
-- why: The connection fails until the certificate is renewed or the clock is right.
-- look-alikes: Errors that have stopped. Those of registries and applications are not the cluster's.
-- fix: Compare the clocks of both ends with the true time, then renew the certificate.
SELECT
    thing_ref('Certificates', coalesce(node, 'the cluster')) AS subject,
    concat(
        coalesce(unit, container, 'A component'), ' on ' || node, ' meets a certificate that ',
        CASE
            WHEN contains(message, ' is before ') THEN 'is not valid until '
                || _extract(message, ' is before ([\w:+-]+)') || ', so a clock is or was wrong'
            WHEN contains(message, ' is after ') THEN
                'expired at ' || _extract(message, ' is after ([\w:+-]+)')
            ELSE 'is expired or not yet valid'
        END,
        '.'
    ) AS summary,
    [log_evidence(hit)] AS evidence
FROM log_matches('x509: certificate has expired or is not yet valid') AS hit
WHERE coalesce(minutes_old <= 5, true)
    AND regexp_matches(coalesce(unit, container, 'kube'), '^(kube|etcd|k3s|rke2|yurt)')
    AND NOT regexp_matches(message, '(?i)pull|webhook')
QUALIFY row_number() OVER (PARTITION BY node ORDER BY time DESC, stream, line DESC) = 1;
