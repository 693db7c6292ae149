-- The pods whose logs are an object's: those that it owns or, for a Service, selects.
CREATE VIEW _pods_behind AS
SELECT owner AS subject, ref AS pod FROM owners WHERE kind = 'Pod'
UNION
SELECT workload, ref FROM _pods
UNION
SELECT service_ref(namespace, service), pod_ref(namespace, pod) FROM service_pods;
