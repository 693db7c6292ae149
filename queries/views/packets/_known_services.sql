-- The API server's Services, and where those were not collected, the ones in yurthub's caches.
CREATE TABLE _known_services AS
FROM _services
UNION ALL
SELECT DISTINCT ON (ref) *
FROM _parsed_services(_cached_objects)
WHERE ref NOT IN (SELECT ref FROM _services) AND NOT collected('', 'Service', namespace);
