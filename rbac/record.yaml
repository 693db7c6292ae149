# For `record`: lists and watches every kind, present and future, and reads pods' logs.
#
# WHOEVER HOLDS THIS ROLE CAN READ EVERY CREDENTIAL IN THE CLUSTER. To grant less, take
# named-kinds.yaml and put watch beside each list.
#
#   kubectl apply -f rbac/record.yaml
#   kubectl create clusterrolebinding kubecoroner-record --clusterrole=kubecoroner-record --user=NAME
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubecoroner-record
rules:
  # Never add get here: it would cover nodes/proxy, which can run commands in any container.
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
