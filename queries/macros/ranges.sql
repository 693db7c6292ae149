-- IPv4 ranges.

CREATE MACRO _ipv4_number(address) AS list_sum([
    try_cast(split_part(split_part(address, '/', 1), '.', octet) AS BIGINT) << (32 - 8 * octet)
    FOR octet IN [1, 2, 3, 4]
]);

-- Whether a range holds an address, or the start of another range. NULL unless both are IPv4.
CREATE MACRO _range_holds(cidr, address) AS
CASE WHEN ip_family(cidr) = 'IPv4' AND ip_family(address) = 'IPv4' THEN
    xor(_ipv4_number(cidr), _ipv4_number(address)) >> (32 - least(_prefix_length(cidr), 32)) = 0
END;
