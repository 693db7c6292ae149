-- Network addresses. DuckDB's inet extension is not built in, and nothing may be downloaded.

-- `IPv4` or `IPv6` for an address or a range; NULL for anything else, such as a redacted value.
CREATE MACRO ip_family(address) AS
CASE
    WHEN regexp_full_match(address, '\d+(\.\d+){3}(/\d+)?') THEN 'IPv4'
    WHEN regexp_full_match(address, '[0-9a-fA-F]*:[0-9a-fA-F:.]+(/\d+)?') THEN 'IPv6'
END;

CREATE MACRO _prefix_length(cidr) AS try_cast(split_part(cidr, '/', 2) AS INTEGER);
