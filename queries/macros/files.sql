-- Reading what the probes captured.

-- The lines of a probe's files. `words` is the line split at white space.
CREATE MACRO _lines_of(wanted) AS TABLE
SELECT node, path, number, line, regexp_split_to_array(trim(line, ' ' || chr(9)), '\s+') AS words
FROM (
    SELECT node, path, unnest(lines) AS line, generate_subscripts(lines, 1) AS number
    FROM (SELECT *, string_split(replace(content, chr(13), ''), chr(10)) AS lines FROM files)
    WHERE probe = wanted
)
WHERE trim(line) != '';

-- Whether a probe saw everything on a node, so that what it did not see may be called absent.
CREATE MACRO probed(on_node, probe) AS EXISTS (
    SELECT 1
    FROM coverage AS attempt
    WHERE attempt.source = 'node'
        AND attempt.node = on_node
        AND attempt.target = probe
        AND attempt.status = 'complete'
);
