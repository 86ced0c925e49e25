apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: wayfarer
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wayfarer}
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    # Every replica builds the indexes of a new map, and more replicas would not help with that.
    scaleUp: {stabilizationWindowSeconds: 120}
