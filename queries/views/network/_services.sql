-- Services, parsed once.
CREATE TABLE _services AS
FROM _parsed_services(objects);
