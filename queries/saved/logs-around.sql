-- title: What did every log say around one moment?
-- needs: logs
-- param-time: The moment, in UTC unless it has an offset: `2025-03-14 12:00:00`.
-- param-seconds: How far to look on each side.
-- default-seconds: 10
SELECT time, node, stream, message
FROM logs
WHERE time BETWEEN $time::TIMESTAMPTZ - to_seconds($seconds) AND $time::TIMESTAMPTZ + to_seconds($seconds)
ORDER BY time, stream, line;
