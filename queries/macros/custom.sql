-- Whether an API group's kinds are custom resources, which Kubernetes itself does not bring.
CREATE MACRO _is_custom_group(api_group) AS
contains(api_group, '.')
AND (
    api_group NOT LIKE '%.k8s.io'
    OR api_group IN ('gateway.networking.k8s.io', 'snapshot.storage.k8s.io', 'autoscaling.k8s.io')
);
