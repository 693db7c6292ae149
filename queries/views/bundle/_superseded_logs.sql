-- Logs that a newer capture holds too. Where that one was cut, it takes over only from `since`.
CREATE TABLE _superseded_logs AS
WITH overlaps_newer AS MATERIALIZED (
    SELECT old.capture, old.node, old.target AS stream, new.capture AS newer, new.status
    FROM _bundle.coverage AS old
    JOIN coverage AS new
        ON new.source = 'logs' AND new.target = old.target AND new.node IS NOT DISTINCT FROM old.node
    WHERE old.source = 'logs' AND old.capture != new.capture AND _several_captures()
),

starts AS (
    SELECT capture AS newer, stream, min(time) AS since
    FROM _bundle.logs
    SEMI JOIN (SELECT newer AS capture, stream FROM overlaps_newer WHERE status = 'truncated')
        USING (capture, stream)
    GROUP BY ALL
)

SELECT capture, node, stream, since FROM overlaps_newer LEFT JOIN starts USING (newer, stream);
