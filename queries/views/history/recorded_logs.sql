-- A line of a log that `record` took when a container failed, changed its readiness or was deleted.
-- One run may have been read several times. `logs` has these lines only with `--at`.
--
-- time: When it was written.
-- node: The node on which it was written.
-- namespace: The pod's namespace.
-- pod: The pod's name.
-- container: The container's name.
-- level: As in `logs`.
-- message: The line.
-- stream: The log's name, with the container's id and the time at which it was read.
-- line: Its position in the stream, from 1.
CREATE VIEW recorded_logs AS
SELECT time, node, namespace, pod, container, _log_level(message) AS level, message, stream, line, capture
FROM _stored.logs
WHERE capture IN (SELECT capture FROM _bundle.spans) AND time <= (SELECT max(until) FROM _bundle.spans);
