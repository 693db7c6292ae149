-- Every stored version of every object, whatever the other views hide.
CREATE VIEW _every_version AS
SELECT * FROM _stored.objects
UNION ALL
SELECT * EXCLUDE (time, change) FROM _stored.changes;
