# Lists every kind, present and future, and reads pods' logs.
#
# WHOEVER HOLDS THIS ROLE CAN READ EVERY CREDENTIAL IN THE CLUSTER: a list of Secrets includes
# their values. The collector keeps those out of the bundle, but the role does not. Treat it as
# you would cluster-admin, and delete the binding afterwards.
#
#   kubectl apply -f rbac/everything.yaml
#   kubectl create clusterrolebinding kubecoroner --clusterrole=kubecoroner-everything --user=NAME
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubecoroner-everything
rules:
  # Never add get here: it would cover nodes/proxy, which can run commands in any container.
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
