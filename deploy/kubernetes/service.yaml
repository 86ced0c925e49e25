# Headless, so that clients see every replica and balance each call: dns:///wayfarer:50051.
apiVersion: v1
kind: Service
metadata:
  name: wayfarer
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: wayfarer}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: metrics, port: 9464, targetPort: metrics}
