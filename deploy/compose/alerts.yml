groups:
  - name: wayfarer
    rules:
      - alert: WayfarerDown
        expr: up{job="wayfarer"} == 0
        for: 2m
        annotations:
          summary: "{{ $labels.instance }} does not answer"
      - alert: WayfarerStoreDown
        expr: wayfarer_store_up == 0
        for: 1m
        annotations:
          summary: "{{ $labels.instance }} cannot reach its store, so writes fail"
      - alert: WayfarerShedsLoad
        expr: sum by (instance) (rate(wayfarer_calls_total{code="RESOURCE_EXHAUSTED"}[1m])) > 0
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} keeps refusing calls"
      - alert: WayfarerMapMemoryIsLow
        expr: wayfarer_map_memory_bytes > 0.85 * wayfarer_map_memory_limit_bytes
        for: 10m
        annotations:
          summary: "{{ $labels.instance }} will soon refuse maps"
