global:
  scrape_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: wayfarer
    static_configs:
      - targets: [replica1:9464, replica2:9464, replica3:9464]
