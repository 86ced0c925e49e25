# Needs the secret "wayfarer" and a PostgreSQL database; see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
  - autoscaler.yaml
images:
  - name: wayfarer
    newTag: 0.1.0
