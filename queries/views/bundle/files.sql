-- A node's file, a command's output, or a document from the API server, such as `/version`.
--
-- node: The node that it came from; NULL for the API server.
-- probe: What it is, such as `discovery`.
-- path: The file's path, the command's label or the URL path.
-- modified: A file's modification time.
-- exit_status: A command's exit status.
-- content: The text.
CREATE TABLE files AS
SELECT file.node, probe, path, modified, exit_status, content, capture
FROM _bundle.files AS file
JOIN captures ON captures.id = file.capture
QUALIFY rank() OVER (PARTITION BY file.node, probe ORDER BY captures.started DESC, capture) = 1;
