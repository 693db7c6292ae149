-- Logs that a newer capture holds too.
CREATE TABLE _superseded_logs AS
SELECT capture, node, target AS stream FROM _bundle.coverage WHERE source = 'logs'
EXCEPT
SELECT capture, node, target FROM coverage WHERE source = 'logs';
