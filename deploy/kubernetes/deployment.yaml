apiVersion: apps/v1
kind: Deployment
metadata:
  name: wayfarer
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: wayfarer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: wayfarer}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: wayfarer}
      containers:
        - name: wayfarer
          image: wayfarer
          # Clients look the service up again only when a connection ends.
          args: [--drain-notice-seconds=5, --max-connection-seconds=60]
          env:
            - name: WAYFARER_STORE
              valueFrom:
                secretKeyRef: {name: wayfarer, key: store}
            - name: WAYFARER_CHANGE_TOKEN
              valueFrom:
                secretKeyRef: {name: wayfarer, key: change-token}
            - name: WAYFARER_QUERY_TOKEN
              valueFrom:
                secretKeyRef: {name: wayfarer, key: query-token, optional: true}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: metrics, containerPort: 9464}
          # Threads and memory budgets follow the limits.
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          # These ask the metrics port, since Kubernetes' gRPC probes fail once TLS is on.
          startupProbe:
            exec: {command: [health-check]}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 300
          readinessProbe:
            exec: {command: [health-check]}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /serving, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
