apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wayfarer
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: wayfarer}
