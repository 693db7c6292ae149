-- A kernel module that is loaded on a node. One that is built in is not listed.
--
-- node: The node.
CREATE VIEW host_modules AS
SELECT node, words[1] AS name FROM _lines_of('modules');
