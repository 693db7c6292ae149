-- A container that dies of a failed name lookup is explained by what cuts its pod off from DNS.
-- given: FROM causes WHERE state = 'no-dns'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _crashing_containers AS container ON container.pod_ref = symptom.ref
JOIN causes AS cause ON cause.ref = symptom.ref
WHERE symptom.state = 'crashing'
    AND cause.state = 'no-dns'
    AND regexp_matches(
        container.last_words.detail,
        '(?i)lookup \S+.*(timeout|refused)|failure in name resolution|could not resolve'
        || '|EAI_AGAIN|UnknownHost|bad address'
    );
