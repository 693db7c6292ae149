-- Reading a pod's spec as JSON, and the paths that errors name.

-- The JSON of the pods in a table's column `ref`. DuckDB underrates how many pods there are, and for a
-- join or a bare IN it would hold them all in memory.
CREATE MACRO _json_of_pods(wanted) AS TABLE
SELECT ref, json FROM objects WHERE kind = 'Pod' AND (ref IN (SELECT ref FROM query_table(wanted))) IS TRUE;

CREATE MACRO _containers_in(pod_spec) AS
list_concat(json_extract(pod_spec, '$.initContainers[*]'), json_extract(pod_spec, '$.containers[*]'));

CREATE MACRO _by_name(members, wanted) AS [m FOR m IN members IF (m ->> 'name') = wanted][1];

CREATE MACRO _laid_over(base, changes) AS json_merge_patch(coalesce(base, '{}'), coalesce(changes, '{}'));

-- The keys of a ConfigMap or Secret; NULL if kubectl did not print them.
CREATE MACRO _keys_of(document) AS
CASE WHEN json_exists(document, '$.data') OR json_exists(document, '$.stringData')
    OR NOT contains(document, '"kubecoroner/partial"') THEN
    list_sort(list_distinct(flatten([
        json_keys(document, '$.data'), json_keys(document, '$.binaryData'), json_keys(document, '$.stringData')
    ])))
END;

-- The path that a signature took, or else the last absolute one in the message. A path that starts a
-- shell's message is the script's own.
CREATE MACRO _path_in(taken, message) AS coalesce(
    CASE WHEN regexp_matches(taken, '[/.]') THEN taken END,
    regexp_extract_all(regexp_replace(message, '^/\S+: ', ''), '(?:^|[\s"''`(=\[‘])(/[\w.@+/-]*\w)', 1)[-1]
);

CREATE MACRO _is_under(path, folder) AS starts_with(path || '/', folder || '/');

CREATE MACRO _folder_of(path) AS regexp_replace(path, '/[^/]*$', '');

CREATE MACRO _file_of(path) AS regexp_replace(path, '^.*/', '');

-- Whether two names differ only as by a typing mistake.
CREATE MACRO _is_near(one, other) AS
one != other AND damerau_levenshtein(lower(one), lower(other)) <= least(2, len(one) // 4);

CREATE MACRO _user_text(run_as) AS coalesce('user ' || run_as || ' (runAsUser)', 'the image''s user');
