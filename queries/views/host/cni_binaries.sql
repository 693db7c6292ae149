-- A CNI plugin that is installed on a node.
--
-- node: The node.
-- path: Its full path.
CREATE VIEW cni_binaries AS
SELECT node, split_part(line, '/', -1) AS name, line AS path FROM _lines_of('cni-binaries');
