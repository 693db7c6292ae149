-- What happened before the capture.

CREATE MACRO _is_recent_past(moment) AS within_minutes(moment, 7 * 1440);

-- `exit code 137 (OOMKilled)`, of a container's `terminated`.
CREATE MACRO _exit_text(exit) AS
'exit code ' || (exit).exitCode || coalesce(' (' || nullif((exit).reason, 'Error') || ')', '');

-- For the rows of a table (id, was, becomes) of JSON, the fields that differ, in words.
CREATE MACRO _changed_fields(pairs) AS TABLE
WITH sides AS (
    SELECT id, unnest([false, true]) AS is_new, unnest([was, becomes]) AS document
    FROM query_table(pairs)
    WHERE was IS NOT NULL AND becomes IS NOT NULL
),

compared AS (
    SELECT
        sides.id,
        tree.fullkey[3:] AS field,
        any_value(tree.atom::VARCHAR) FILTER (NOT is_new) AS was,
        any_value(tree.atom::VARCHAR) FILTER (is_new) AS becomes
    FROM sides
    CROSS JOIN json_tree(document) AS tree
    WHERE tree.atom IS NOT NULL
    GROUP BY ALL
)

SELECT id, listed(list(format(
    '{} from {} to {}', field, coalesce(_excerpt(was, 80), 'unset'), coalesce(_excerpt(becomes, 80), 'unset')
))) AS fields
FROM compared
WHERE _differ(was, becomes)
GROUP BY id;
