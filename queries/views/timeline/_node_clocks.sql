-- The nodes whose clocks were ahead of the cluster's. Under two seconds is an error of measurement.
CREATE TABLE _node_clocks AS
SELECT node, to_seconds(epoch(time) - epoch(cluster_time)) AS ahead
FROM hosts
WHERE abs(epoch(time) - epoch(cluster_time)) >= 2;
