-- The workloads behind each Service: those with a pod that it selects, or whose next pod it would.
CREATE TABLE _service_workloads AS
SELECT service, selected AS workload FROM _selected_by_services(_templates)
UNION
SELECT service_ref(namespace, service), workload FROM service_pods;
