-- A certificate on a node.
--
-- node: The node.
-- path: The file that holds it.
-- position: Its place in that file, from 1.
-- not_before: When it becomes valid.
-- not_after: When it expires.
CREATE TABLE host_certificates AS
WITH blocks AS (
    SELECT node, path, unnest(bodies) AS body, generate_subscripts(bodies, 1) AS position
    FROM (
        SELECT *, regexp_extract_all(content, 'BEGIN CERTIFICATE-+([^-]+)-', 1) AS bodies FROM files
    )
    WHERE probe = 'certificates'
),

-- In DER the validity is the first SEQUENCE (30) of two times: UTCTime (17) or GeneralizedTime (18).
validity AS (
    SELECT
        *,
        regexp_extract(
            hex(try(from_base64(regexp_replace(body, '\s', '', 'g')))),
            '30(?:1E|20|22)(?:170D|180F)((?:3\d)+)5A(?:170D|180F)((?:3\d)+)5A',
            ['starts', 'ends']
        ) AS digits
    FROM blocks
),

times AS (
    SELECT
        *,
        [
            timezone('UTC', try_strptime(
                concat(CASE WHEN len(d) = 12 THEN if(d < '50', '20', '19') END, d), '%Y%m%d%H%M%S'
            ))
            FOR d IN [decode(unhex(digits.starts)), decode(unhex(digits.ends))]
        ] AS span
    FROM validity
)

SELECT node, path, position, span[1] AS not_before, span[2] AS not_after FROM times;
